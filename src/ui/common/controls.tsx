import { Activity, type ReactNode } from 'react';

export interface Option<Value> {
  readonly value: Value;
  readonly label: ReactNode;
  readonly title?: string;
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly Option<Value>[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Value extends string | number>(props: ChoiceProps<Value> & { readonly joined?: boolean }) {
  return (
    <div className={props.joined ? 'choice joined' : 'choice'} role="group" aria-label={props.label}>
      {props.options.map(({ value, label, title }) => (
        <button key={value} title={title} aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function Select<Value extends string | number>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(options[target.selectedIndex].value)}>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

interface TabsProps<Value> extends ChoiceProps<Value> {
  readonly options: readonly (Option<Value> & { readonly content: ReactNode })[];
}

/** A hidden tab keeps its zoom, filter and other choices, but asks the worker nothing. */
export function Tabs<Value extends string>(props: TabsProps<Value>) {
  return (
    <section className="panel" aria-label={props.label}>
      <div className="tabs" role="tablist">
        {props.options.map(({ value, label }) => (
          <button key={value} role="tab" aria-selected={value === props.value} onClick={() => props.onChange(value)}>
            {label}
          </button>
        ))}
      </div>
      {props.options.map(({ value, content }) => (
        <Activity key={value} mode={value === props.value ? 'visible' : 'hidden'}>
          <div className="panel" role="tabpanel">
            {content}
          </div>
        </Activity>
      ))}
    </section>
  );
}

export function IconButton(props: { label: string; disabled?: boolean; onClick: () => void; children: ReactNode }) {
  const { label, ...rest } = props;
  return <button className="icon-button" aria-label={label} title={label} {...rest} />;
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly className?: string;
  readonly onCommit: (text: string) => void;
}

/** A text field that reports only when the user presses Enter or leaves it. */
export function Field({ label, value, onCommit, ...rest }: FieldProps) {
  return (
    <input
      key={value}
      aria-label={label}
      title={label}
      defaultValue={value}
      spellCheck={false}
      onBlur={({ target }) => {
        if (target.value !== value) onCommit(target.value);
        target.value = value;
      }}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      {...rest}
    />
  );
}

export function Filter(props: { placeholder: string; value: string; onChange: (text: string) => void }) {
  const { placeholder, value, onChange } = props;
  return (
    <input
      className="filter"
      type="search"
      aria-label={placeholder}
      placeholder={placeholder}
      value={value}
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function matchesFilter(filter: string, text: string): boolean {
  return text.toLowerCase().includes(filter.trim().toLowerCase());
}
