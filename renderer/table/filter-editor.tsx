import { type FormEvent, useState } from 'react';
import type { ColumnInfo, Filter } from '../../shared/table.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Field, Input, Select } from '../components/fields.tsx';
import { valueText } from './cell.tsx';

type Operator = Filter['operator'];

export const OPERATOR_WORDS: Record<Operator, string> = {
  is: 'is',
  'is-not': 'is not',
  'one-of': 'is one of',
  contains: 'contains',
  'not-contains': 'does not contain',
  'starts-with': 'starts with',
  'ends-with': 'ends with',
  less: 'is less than',
  'at-most': 'is at most',
  greater: 'is more than',
  'at-least': 'is at least',
  empty: 'is empty',
  'not-empty': 'is not empty',
};

export function operatorsFor({ type, choices }: ColumnInfo): [Operator, ...Operator[]] {
  if (type === 'boolean') return ['is', 'empty'];
  if (choices) return ['is', 'is-not', 'one-of', 'empty', 'not-empty'];
  if (type === 'text')
    return ['contains', 'not-contains', 'is', 'is-not', 'starts-with', 'ends-with', 'empty', 'not-empty'];
  return ['is', 'is-not', 'one-of', 'at-least', 'at-most', 'greater', 'less', 'empty', 'not-empty'];
}

export interface Draft {
  column: ColumnInfo;
  operator: Operator;
  values: string[];
}

const choicesOf = (column: ColumnInfo) => (column.type === 'boolean' ? ['true', 'false'] : column.choices);
export const draftFor = (column: ColumnInfo): Draft => ({
  column,
  operator: operatorsFor(column)[0],
  values: choicesOf(column)?.slice(0, 1) ?? [],
});

export const withOperator = (draft: Draft, operator: Operator): Draft => ({
  ...draft,
  operator,
  values: draft.values.length > 0 ? draft.values.slice(0, 1) : draftFor(draft.column).values,
});

/** The filter, or what is wrong with the draft. */
export function finish({ column, operator, values }: Draft): Filter | string {
  const filter = { column: column.key, operator };
  if (operator === 'empty' || operator === 'not-empty') return filter;
  const [text = ''] = values;
  if (text.trim() === '') return choicesOf(column) ? 'Choose at least one value.' : 'Type a value.';
  if (column.type === 'boolean') return { ...filter, value: text === 'true' };
  if (column.type === 'text') return { ...filter, value: operator === 'one-of' ? values : text };
  const numbers =
    operator === 'one-of'
      ? values
          .join(' ')
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(Number)
      : Number(text.replace(/,(?=\d{3}\b)/g, ''));
  return [numbers].flat().every(Number.isFinite)
    ? { ...filter, value: numbers }
    : `"${text}" is not a number.`;
}

export function ValueControl({
  draft,
  error,
  onChange,
}: {
  draft: Draft;
  error: string | null;
  onChange(values: string[]): void;
}) {
  const { column, operator, values } = draft;
  const options = choicesOf(column)?.map((value) => ({
    value,
    label: valueText(column, column.type === 'boolean' ? value === 'true' : value),
  }));
  if (operator === 'empty' || operator === 'not-empty') return null;
  if (options && operator === 'one-of') {
    return (
      <fieldset className="choice-list" aria-label="Values">
        {options.map(({ value, label }) => (
          <Checkbox
            key={value}
            label={label}
            checked={values.includes(value)}
            onChange={(on) => onChange(on ? [...values, value] : values.filter((other) => other !== value))}
          />
        ))}
        {error && (
          <p className="field-error" role="alert">
            {error}
          </p>
        )}
      </fieldset>
    );
  }
  return (
    <Field label="Value" error={error}>
      {options ? (
        <Select value={values[0] ?? ''} options={options} onChange={(value) => onChange([value])} />
      ) : (
        <Input
          value={values.join(', ')}
          placeholder={operator === 'one-of' ? '404, 410' : undefined}
          onChange={(event) => onChange([event.target.value])}
        />
      )}
    </Field>
  );
}

interface EditorProps {
  columns: ColumnInfo[];
  column: ColumnInfo;
  filter?: Filter;
  onApply(filter: Filter): void;
}

export function FilterEditor({ columns, column, filter, onApply }: EditorProps) {
  const [draft, setDraft] = useState<Draft>(
    filter
      ? { column, operator: filter.operator, values: [filter.value ?? []].flat().map(String) }
      : draftFor(column),
  );
  const [error, setError] = useState<string | null>(null);

  function change(next: Draft) {
    setDraft(next);
    setError(null);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    const finished = finish(draft);
    if (typeof finished === 'string') setError(finished);
    else onApply(finished);
  }

  const operators = new Set([...operatorsFor(draft.column), draft.operator]);
  return (
    <form className="stack filter-editor" onSubmit={submit}>
      <Field label="Column" hint={draft.column.description}>
        <Select
          value={draft.column.key}
          options={columns.map(({ key, label }) => ({ value: key, label }))}
          onChange={(key) => change(draftFor(columns.find((other) => other.key === key) ?? column))}
        />
      </Field>
      <Field label="Condition">
        <Select
          value={draft.operator}
          options={[...operators].map((value) => ({ value, label: OPERATOR_WORDS[value] }))}
          onChange={(operator) => change(withOperator(draft, operator))}
        />
      </Field>
      <ValueControl draft={draft} error={error} onChange={(values) => change({ ...draft, values })} />
      <Button variant="primary" type="submit">
        Apply filter
      </Button>
    </form>
  );
}
