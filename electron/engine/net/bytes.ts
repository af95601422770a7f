export type Bytes = AsyncIterable<Uint8Array>;

/** Reads at least `length` bytes ahead, where there are that many. `all` starts over, and throws what reading threw. */
export async function lookAhead(source: Bytes, length: number): Promise<{ start: Buffer; all: Bytes }> {
  const iterator = source[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  let failed: { error: unknown } | undefined;
  try {
    for (let size = 0; size < length; ) {
      const next = await iterator.next();
      if (next.done) break;
      chunks.push(next.value);
      size += next.value.length;
    }
  } catch (error) {
    failed = { error };
  }
  async function* all() {
    try {
      yield* chunks;
      if (failed) throw failed.error;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { start: Buffer.concat(chunks), all: all() };
}

/** The first `maxBytes` of a body. */
export async function readUpTo(body: Bytes, maxBytes: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let truncated = false;
  for await (const chunk of body) {
    truncated = size + chunk.length > maxBytes;
    const kept = truncated ? chunk.subarray(0, maxBytes - size) : chunk;
    chunks.push(kept);
    size += kept.length;
    if (truncated) break;
  }
  return { bytes: Buffer.concat(chunks, size), truncated };
}
