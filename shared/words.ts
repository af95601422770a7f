export const formatCount = (count: number) => count.toLocaleString('en');

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;
