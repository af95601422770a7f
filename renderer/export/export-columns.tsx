import type { ColumnInfo } from '../../shared/table.ts';
import { LinkButton } from '../components/button.tsx';
import { Checkbox } from '../components/fields.tsx';

interface ColumnChoiceProps {
  all: ColumnInfo[];
  chosen: string[];
  /** Those of the table that the dialog was opened from. */
  shown: string[] | undefined;
  onChange(keys: string[]): void;
}

export function ColumnChoice({ all, chosen, shown, onChange }: ColumnChoiceProps) {
  const keys = all.map(({ key }) => key);
  return (
    <fieldset className="field" aria-label="Columns">
      <div className="row">
        <span className="field-label">Columns</span>
        <span className="count grow">
          {chosen.length} of {all.length}
        </span>
        <LinkButton className="small" onClick={() => onChange(keys)}>
          All
        </LinkButton>
        {shown && (
          <LinkButton className="small" onClick={() => onChange(shown)}>
            As in the table
          </LinkButton>
        )}
        <LinkButton className="small" onClick={() => onChange([])}>
          None
        </LinkButton>
      </div>
      <div className="export-columns">
        {all.map(({ key, label, description }) => (
          <Checkbox
            key={key}
            label={
              <span className="truncate" title={description}>
                {label}
              </span>
            }
            checked={chosen.includes(key)}
            onChange={(on) => onChange(on ? [...chosen, key] : chosen.filter((other) => other !== key))}
          />
        ))}
      </div>
    </fieldset>
  );
}
