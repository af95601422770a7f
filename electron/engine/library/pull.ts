/** Hands over one item, and resolves when the reader asks for the next or has left. */
export type Emit<Item> = (item: Item) => Promise<void>;

/**
 * Turns work that pushes items into a generator with back-pressure. Leaving the generator aborts the
 * work's signal and waits for the work to end, so that nothing outlives the loop.
 */
export async function* pull<Item>(
  work: (emit: Emit<Item>, signal: AbortSignal) => Promise<unknown>,
  outerSignal?: AbortSignal,
): AsyncGenerator<Item, void, undefined> {
  outerSignal?.throwIfAborted();
  const controller = new AbortController();
  const offers: { item: Item; taken(): void }[] = [];
  let wake = () => {};
  let ended = false;
  const leave = () => {
    controller.abort(outerSignal?.reason);
    for (const offer of offers.splice(0)) offer.taken();
  };
  outerSignal?.addEventListener('abort', leave);

  const emit: Emit<Item> = (item) =>
    new Promise((taken) => {
      if (controller.signal.aborted) return taken();
      offers.push({ item, taken });
      wake();
    });
  const done = work(emit, controller.signal);
  const end = () => {
    ended = true;
    wake();
  };
  const settled = done.then(end, end);

  try {
    while (!ended) {
      const offer = offers[0];
      if (offer) {
        yield offer.item;
        offers.shift()?.taken();
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
    await done;
    outerSignal?.throwIfAborted();
  } finally {
    outerSignal?.removeEventListener('abort', leave);
    leave();
    await settled;
  }
}
