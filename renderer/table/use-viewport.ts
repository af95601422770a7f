import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { ROW_HEIGHT, scrollScale } from './scroll-scale.ts';

const OVERSCAN = 8;

export type Viewport = ReturnType<typeof useViewport>;

/** Which lines are on screen. `top` is measured in the full height of the rows, which no element could have. */
export function useViewport(lineCount: number) {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [position, setPosition] = useState({ top: 0, scrollTop: 0 });
  const latest = useRef(position);
  const room = Math.max(ROW_HEIGHT, size.height - ROW_HEIGHT);
  const scale = scrollScale(lineCount, room);

  function settle(top: number, scrollTop: number) {
    if (top === latest.current.top && scrollTop === latest.current.scrollTop) return;
    latest.current = { top, scrollTop };
    setPosition(latest.current);
  }

  function scrollTo(wanted: number) {
    if (!ref.current) return;
    const top = Math.max(0, Math.min(wanted, scale.lastTop));
    ref.current.scrollTop = top / scale.ratio;
    settle(scale.ratio > 1 ? top : ref.current.scrollTop, ref.current.scrollTop);
  }

  const scrollBy = (pixels: number) => scrollTo(latest.current.top + pixels);

  function reveal(line: number) {
    const { top } = latest.current;
    if (line * ROW_HEIGHT < top) scrollTo(line * ROW_HEIGHT);
    else if ((line + 1) * ROW_HEIGHT > top + room) scrollTo((line + 1) * ROW_HEIGHT - room);
  }

  function onScroll() {
    const scrollTop = ref.current?.scrollTop ?? 0;
    if (scrollTop !== latest.current.scrollTop) settle(scale.topAt(scrollTop), scrollTop);
  }

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // On a scaled scrollbar one notch of the wheel would skip thousands of rows.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    ref.current?.scrollBy(event.deltaX, 0);
    scrollBy(event.deltaY);
  });
  const realign = useEffectEvent(() => scrollBy(0));
  useEffect(() => {
    const element = ref.current;
    if (scale.ratio === 1 || !element) return;
    realign();
    const listener = (event: WheelEvent) => onWheel(event);
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, [scale.ratio]);

  const top = Math.min(position.top, scale.lastTop);
  const first = Math.floor(top / ROW_HEIGHT);
  const last = Math.min(lineCount - 1, Math.floor((top + room) / ROW_HEIGHT));
  const from = Math.max(0, first - OVERSCAN);
  return {
    ref,
    ...size,
    top,
    first,
    last,
    /** The lines to render, and where the first of them goes. */
    from,
    to: Math.min(lineCount - 1, last + OVERSCAN),
    offset: from * ROW_HEIGHT + (scale.ratio > 1 ? position.scrollTop - top : 0),
    bodyHeight: scale.height,
    pageLines: Math.max(1, Math.floor(room / ROW_HEIGHT) - 1),
    onScroll,
    scrollTo,
    scrollBy,
    reveal,
  };
}
