import { Tabs as RadixTabs, ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatCount } from '../app/format.ts';

interface ChoiceProps<Value extends string> {
  /** Names the group for screen readers. */
  label: string;
  value: Value | null;
  options: readonly { value: Value; label: ReactNode; count?: number | null }[];
  onChange: (value: NoInfer<Value>) => void;
}

function chooser<Value extends string>({ options, onChange }: ChoiceProps<Value>) {
  return (chosen: string) => {
    const option = options.find(({ value }) => value === chosen);
    if (option) onChange(option.value);
  };
}

function Count({ count }: { count?: number | null }) {
  return (
    typeof count === 'number' && (
      <>
        {' '}
        <span className="count">{formatCount(count)}</span>
      </>
    )
  );
}

/** `children` is the panel of the chosen tab; `actions` sit at the right of the bar. */
export function Tabs<Value extends string>(
  props: ChoiceProps<Value> & { actions?: ReactNode; children: ReactNode },
) {
  return (
    <RadixTabs.Root className="tabs" value={props.value ?? ''} onValueChange={chooser(props)}>
      <div className="tabs-bar">
        <RadixTabs.List className="tabs-list" aria-label={props.label}>
          {props.options.map(({ value, label, count }) => (
            <RadixTabs.Trigger key={value} value={value} className="tab">
              {label}
              <Count count={count} />
            </RadixTabs.Trigger>
          ))}
        </RadixTabs.List>
        {props.actions}
      </div>
      <RadixTabs.Content className="tab-panel" value={props.value ?? ''}>
        {props.children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

/** A few exclusive choices side by side; each has the role `radio`. */
export function Segmented<Value extends string>(props: ChoiceProps<Value>) {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={props.label}
      value={props.value ?? ''}
      onValueChange={chooser(props)}
    >
      {props.options.map(({ value, label, count }) => (
        <ToggleGroup.Item key={value} value={value}>
          {label}
          <Count count={count} />
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
