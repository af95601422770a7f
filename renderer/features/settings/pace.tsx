import type { Config } from '../../../shared/config.ts';
import { Segmented } from '../../components/tabs.tsx';
import { changeSettings, defaultsFor, type Patch } from './change-settings.ts';

const GENTLE = {
  concurrency: 2,
  connectionsPerHost: 2,
  externalConcurrency: 5,
  externalPerHost: 1,
  delayMs: 500,
};

const PACES: { value: string; label: string; about: string; settings: Patch }[] = [
  {
    value: 'gentle',
    label: 'Gentle',
    about: 'At most two requests a second: for small servers and busy hours.',
    settings: GENTLE,
  },
  {
    value: 'normal',
    label: 'Normal',
    about: 'Ten requests at once, slowing down when the server asks.',
    settings: defaultsFor(Object.keys(GENTLE)),
  },
  {
    value: 'fast',
    label: 'Fast',
    about: 'Forty requests at once: for your own servers and sites behind a CDN.',
    settings: {
      concurrency: 40,
      connectionsPerHost: 40,
      externalConcurrency: 50,
      externalPerHost: 2,
      delayMs: 0,
    },
  },
];

export function Pace({ config }: { config: Config }) {
  const values: Patch = config;
  const current = PACES.find(({ settings }) =>
    Object.entries(settings).every(([key, value]) => values[key] === value),
  );
  return (
    <section className="card pace" aria-label="Pace">
      <div className="grow">
        <h2>Pace</h2>
        <p className="field-hint">{current?.about ?? 'Your own figures, under “Speed and patience”.'}</p>
      </div>
      <Segmented
        label="Pace"
        value={current?.value ?? null}
        options={PACES}
        onChange={(chosen) =>
          changeSettings(() => PACES.find(({ value }) => value === chosen)?.settings ?? {})
        }
      />
    </section>
  );
}
