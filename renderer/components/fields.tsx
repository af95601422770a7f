import { ChevronDown, Search } from 'lucide-react';
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';

const FieldControl = createContext<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>(
  {},
);

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  /** One `Input`, `TextArea` or `Select`, which gets the label, hint and error. */
  children: ReactNode;
}

export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      <FieldControl
        value={{ id, 'aria-describedby': `${id}-hint ${id}-error`, 'aria-invalid': Boolean(error) }}
      >
        {children}
      </FieldControl>
      {error && (
        <p id={`${id}-error`} className="field-error" role="alert">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="field-hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className = '', ...props }: ComponentProps<'input'>) {
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      {...use(FieldControl)}
      {...props}
      className={`input ${className}`}
    />
  );
}

export function TextArea({ className = '', ...props }: ComponentProps<'textarea'>) {
  return <textarea spellCheck={false} {...use(FieldControl)} {...props} className={`input ${className}`} />;
}

export function SearchInput({ label, ...props }: ComponentProps<'input'> & { label: string }) {
  return (
    <span className="search">
      <Search />
      <Input type="search" aria-label={label} placeholder={label} {...props} />
    </span>
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: NoInfer<Value>) => void;
}

export function Select<Value extends string>({
  options,
  onChange,
  className = '',
  ...props
}: SelectProps<Value>) {
  return (
    <span className={`select ${className}`}>
      <select
        {...use(FieldControl)}
        {...props}
        className="input"
        onChange={(event) => {
          const chosen = options[event.target.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange' | 'checked'> {
  checked: boolean | 'mixed';
  label?: ReactNode;
  onChange(checked: boolean): void;
}

export function Checkbox({ checked, label, onChange, ...props }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input
        {...props}
        type="checkbox"
        checked={checked === true}
        ref={(input) => {
          if (input) input.indeterminate = checked === 'mixed';
        }}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}
