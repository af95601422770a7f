import type { Rectangle } from 'electron';
import { z } from 'zod';

export const SMALLEST = { width: 1100, height: 700 };
const FIRST_SIZE = { width: 1440, height: 900 };
/** How much of the title bar must be on a screen for the user to grab it. */
const GRIP = 100;

export const placeSchema = z
  .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() })
  .nullable();

export type Place = z.infer<typeof placeSchema>;

/** Where the window was, unless that screen is gone; then centred on `primary`. Never larger than its screen. */
export function boundsFor(place: Place, screens: Rectangle[], primary: Rectangle): Partial<Rectangle> {
  const screen =
    place &&
    screens.find(
      ({ x, y, width, height }) =>
        place.x + place.width >= x + GRIP &&
        place.x <= x + width - GRIP &&
        place.y >= y - GRIP / 10 &&
        place.y <= y + height - GRIP,
    );
  const wanted = place ?? FIRST_SIZE;
  const { width, height } = screen ?? primary;
  return {
    ...(place && screen ? { x: place.x, y: place.y } : {}),
    width: Math.min(Math.max(wanted.width, SMALLEST.width), width),
    height: Math.min(Math.max(wanted.height, SMALLEST.height), height),
  };
}
