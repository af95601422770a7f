import type { SiteInventory } from '../../../shared/api/rules.ts';
import type { Config } from '../../../shared/config.ts';
import { paramNameMatcher } from '../../../shared/rules/matchers.ts';
import { plural } from '../../app/format.ts';
import { Segmented } from '../../components/tabs.tsx';
import { changeSettings } from '../settings/change-settings.ts';

const CHOICES = [
  { value: 'keep', label: 'Keep' },
  { value: 'strip', label: 'Strip' },
  { value: 'skip', label: 'Skip' },
] as const;

function Choice({ name, config }: { name: string; config: Config }) {
  const naming = (entries: string[]) =>
    entries.filter((entry) => paramNameMatcher(entry)(name.toLowerCase()));
  const [stripping, skipping] = [naming(config.stripParams), naming(config.excludeParams)];
  // Rewrites come first, so a parameter that is stripped never meets the rule that would skip it.
  const value = stripping.length > 0 ? 'strip' : skipping.length > 0 ? 'skip' : 'keep';
  const wider = (value === 'strip' ? stripping : skipping).find((entry) => entry.includes('*'));
  if (config.dropQuery) return <span className="muted small">Stripped with the whole query</span>;
  if (wider)
    return (
      <span className="muted small">
        {value === 'strip' ? 'Stripped' : 'Skipped'} by <code>{wider}</code>
      </span>
    );
  const edited = (entries: string[], add: boolean) => [
    ...entries.filter((entry) => entry.includes('*') || naming([entry]).length === 0),
    ...(add ? [name] : []),
  ];
  return (
    <Segmented
      label={`Parameter ${name}`}
      value={value}
      options={CHOICES}
      onChange={(choice) =>
        changeSettings(({ stripParams, excludeParams }) => ({
          stripParams: edited(stripParams, choice === 'strip'),
          excludeParams: edited(excludeParams, choice === 'skip'),
        }))
      }
    />
  );
}

export function ParameterList({ params, config }: { params: SiteInventory['params']; config: Config }) {
  if (params.length === 0) return <p className="muted">None of the site’s known URLs has a query.</p>;
  return (
    <ul>
      {params.map(({ name, urls, examples }) => (
        <li key={name} className="parameter">
          <span className="truncate">
            <code>{name}</code>{' '}
            <span className="muted small">{examples.length > 0 && `= ${examples.join(', ')}`}</span>
          </span>
          <span className="count">{plural(urls, 'URL')}</span>
          <Choice name={name} config={config} />
        </li>
      ))}
    </ul>
  );
}
