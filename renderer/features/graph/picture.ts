import { download } from '../../app/files.ts';
import { toast } from '../../app/toasts.ts';
import type { Drawing } from './drawing.ts';
import { token } from './stylesheet.ts';

const MARGIN = 48;
const ROW = 40;
const SWATCH = 18;
const LEAST_WIDTH = 900;

/** Saves the drawing with a margin and its legend, so that it can stand alone in a client's report. */
export async function savePicture(graph: Blob, legend: Drawing['legend'], name: string) {
  const image = await createImageBitmap(graph);
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d');
  if (!context) return;
  const font = `24px ${getComputedStyle(document.body).fontFamily}`;
  const width = Math.max(LEAST_WIDTH, image.width);
  context.font = font;
  let [x, y] = [0, image.height + MARGIN];
  const entries = legend.map((entry) => {
    const length = 3 * SWATCH + context.measureText(entry.label).width;
    if (x > 0 && x + length > width) [x, y] = [0, y + ROW];
    x += length;
    return { ...entry, x: x - length, y };
  });
  Object.assign(canvas, { width: width + 2 * MARGIN, height: y + 2 * MARGIN });
  Object.assign(context, { font, textBaseline: 'middle', fillStyle: token('--surface') });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(MARGIN, MARGIN);
  context.drawImage(image, (width - image.width) / 2, 0);
  for (const { label, colour, x, y } of entries) {
    context.fillStyle = token(colour);
    context.fillRect(x, y - SWATCH / 2, SWATCH, SWATCH);
    context.fillStyle = token('--text-muted');
    context.fillText(label, x + 1.5 * SWATCH, y);
  }
  download(canvas.toDataURL('image/png'), name);
  toast(`Exported ${name}`);
}
