import { healthBand } from '../../../../../shared/audit/health.ts';
import { readableUrl } from '../../../../../shared/readable-url.ts';
import type { Cell } from '../../../../../shared/table.ts';
import { capitalised, formatCount } from '../../../../../shared/words.ts';
import { type Markup, markup } from '../../../base/markup.ts';

const MAX_SHOWN = 240;
const MAX_LINKED = 2048;

export const dayOf = (time: number) => new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long' });

/** Crawled text, which can be of any length and direction. */
export function crawled(value: Cell | undefined): Markup {
  const text = String(value ?? '');
  return markup`<bdi>${text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text}</bdi>`;
}

/** Typed text, in which each line is a paragraph. */
export const paragraphs = (text: string) =>
  markup`${text.split(/[\r\n]+/).map((line) => line.trim() && markup`<p>${line}</p>`)}`;

/** The colour, darkened until text in it has the contrast of 4.5 that WCAG asks for. */
export function readableOnWhite(colour: string): string {
  let channels = [...Buffer.from(colour.slice(1), 'hex')];
  const light = (at: number) => (((channels[at] ?? 0) / 255 + 0.055) / 1.055) ** 2.4;
  while (1.05 / (0.2126 * light(0) + 0.7152 * light(1) + 0.0722 * light(2) + 0.05) < 4.5)
    channels = channels.map((value) => Math.floor(value * 0.95));
  return `#${Buffer.from(channels).toString('hex')}`;
}

/** Shows the site's own URLs as paths, unless they are wanted `whole`. Only a web address becomes a link. */
export const urlWriter =
  (origin: string | undefined) =>
  (value: Cell | undefined, { whole = false } = {}) => {
    const url = String(value ?? '');
    const text = crawled(readableUrl(url, whole ? undefined : origin));
    return /^https?:\/\//.test(url) && url.length <= MAX_LINKED
      ? markup`<a class="url" href="${url}" rel="noreferrer">${text}</a>`
      : markup`<span class="url">${text}</span>`;
  };

export type UrlWriter = ReturnType<typeof urlWriter>;

export const tag = (tone: string, label = capitalised(tone)) =>
  markup`<span class="tag ${tone}">${label}</span>`;

export function barChart(
  title: string,
  unit: string,
  bars: { label: string; count: number; tone?: string }[],
) {
  const largest = Math.max(0, ...bars.map(({ count }) => count));
  const rows = bars.map(
    ({ label, count, tone }) =>
      markup`<tr><th scope="row">${label}</th><td class="track">${
        count > 0 &&
        markup`<span class="bar ${tone}" style="width:${((100 * count) / largest).toFixed(1)}%"></span>`
      }</td><td class="number">${formatCount(count)}</td></tr>`,
  );
  return (
    largest > 0 &&
    markup`<figure><figcaption>${title} <small>${unit}</small></figcaption><table class="chart">${rows}</table></figure>`
  );
}

const BAND_CLASSES = { green: 'ok', amber: 'medium', red: 'critical' };

export function gauge(score: number | null): Markup {
  const tone = score === null ? 'info' : BAND_CLASSES[healthBand(score).tone];
  const label =
    score === null ? 'No health score, since no page was read' : `Health score: ${score} out of 100`;
  return markup`<svg class="gauge ${tone}" viewBox="0 0 120 120" role="img" aria-label="${label}">
<circle cx="60" cy="60" r="52"/>
<circle class="value" cx="60" cy="60" r="52" pathLength="100" stroke-dasharray="${score ?? 0} 100" transform="rotate(-90 60 60)"/>
<text class="score" x="60" y="65">${score ?? '–'}</text><text x="60" y="82">health score</text></svg>`;
}

/** Says that a list was cut, and where the rest is. */
export const cutNote = (shown: number, total: number, what: string) =>
  shown < total &&
  markup`<p class="cut">These are the first ${formatCount(shown)} of ${formatCount(total)} ${what}.  The workbook has the full lists.</p>`;
