import { useEffect, useState } from 'react';

const PAUSE_MS = 80;

/** The value once it has stopped changing, so that fast typing asks the engine once. Compared as JSON. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  const pending = JSON.stringify(value) !== JSON.stringify(settled);
  useEffect(() => {
    if (!pending) return;
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value, pending]);
  return settled;
}
