/* A form for each field's value. An editor reads its form into a value, which the vocabulary then judges. */
import {
  EMPLOYMENT_TYPES,
  LISTING_STATUSES,
  type PayloadKey,
  SALARY_PERIODS,
  WORKPLACES,
} from '@jobcache/payload-vocabulary';
import type { VNode } from 'preact';
import type { Labels } from '../forms.js';
import { labelOf } from './format.js';
import { Field } from './parts.js';

/** All that a form sent under a name. */
export type Entries = (name: string) => string[];

interface Editor {
  /** The value is a stored one, or one that was typed and refused. */
  show(value: unknown, label: string): VNode;
  read(entries: Entries): unknown;
}

type Part = { name: string; type?: 'number' | 'date'; options?: readonly string[]; hint?: string };
type Parts = Record<string, string | number | undefined>;

export function Choice(props: { name: string; options: readonly string[]; value: unknown; none?: string }): VNode {
  return (
    <select name={props.name}>
      <option value="">{props.none ?? '–'}</option>
      {props.options.map((option) => (
        <option value={option} selected={option === props.value}>
          {labelOf(option)}
        </option>
      ))}
    </select>
  );
}

function Control({ part, label, value }: { part: Part; label?: string; value: unknown }): VNode {
  const { name, type, options, hint } = part;
  const typed = type === 'number' ? { type, step: 'any' } : type ? { type } : {};
  return (
    <Field label={label ?? labelOf(name)} hint={hint}>
      {options ? (
        <Choice name={name} options={options} value={value} />
      ) : (
        <input name={name} {...typed} value={String(value ?? '')} />
      )}
    </Field>
  );
}

function readParts(parts: readonly Part[], entries: Entries, row: number): Parts {
  const given = parts.flatMap(({ name, type }) => {
    const text = entries(name)[row]?.trim();
    if (!text) return [];
    return [
      [name, type === 'number' ? Number(text) : name === 'currency' || name === 'country' ? text.toUpperCase() : text],
    ];
  });
  return Object.fromEntries(given);
}

function PartsRow({ parts, value }: { parts: readonly Part[]; value: unknown }): VNode {
  return (
    <div class="fields">
      {parts.map((part) => (
        <Control part={part} value={(value as Parts | undefined)?.[part.name]} />
      ))}
    </div>
  );
}

function single(part: Omit<Part, 'name'> = {}): Editor {
  return {
    show: (value, label) => <Control part={{ name: 'value', ...part }} label={label} value={value} />,
    read: (entries) => entries('value')[0] ?? '',
  };
}

function compound(parts: readonly Part[]): Editor {
  return { show: (value) => <PartsRow parts={parts} value={value} />, read: (entries) => readParts(parts, entries, 0) };
}

const RANGE: Part[] = [
  { name: 'min', type: 'number' },
  { name: 'max', type: 'number' },
];
const PAY: Part[] = [
  { name: 'currency', hint: 'such as CHF' },
  { name: 'period', options: SALARY_PERIODS },
];
const PLACE: Part[] = [
  { name: 'city' },
  { name: 'postal_code' },
  { name: 'region' },
  { name: 'country', hint: 'such as CH' },
  { name: 'text', hint: 'if not in parts' },
];

export const EDITORS: Record<PayloadKey, Editor> = {
  title: single(),
  company: single(),
  department: single(),
  description: {
    ...single(),
    show: (value, label) => (
      <Field label={label}>
        <textarea name="value" rows={16} dir="auto">
          {String(value ?? '')}
        </textarea>
      </Field>
    ),
  },
  locations: {
    // With an empty row, to add a place. Emptying a row removes its place.
    show: (value) => (
      <>
        {[...((value ?? []) as Parts[]), {}].map((place) => (
          <PartsRow parts={PLACE} value={place} />
        ))}
      </>
    ),
    read: (entries) =>
      entries('city')
        .map((_, row) => readParts(PLACE, entries, row))
        .filter((place) => Object.keys(place).length > 0),
  },
  workplace: single({ options: WORKPLACES }),
  employment_types: {
    show: (value, label) => (
      <fieldset>
        <legend>{label}</legend>
        {EMPLOYMENT_TYPES.map((type) => (
          <label class="check">
            <input type="checkbox" name="value" value={type} checked={((value ?? []) as string[]).includes(type)} />
            {labelOf(type)}
          </label>
        ))}
      </fieldset>
    ),
    read: (entries) => entries('value'),
  },
  workload: compound(RANGE.map((part) => ({ ...part, hint: '%' }))),
  salary: compound([...RANGE, ...PAY]),
  date_posted: single({ type: 'date' }),
  valid_through: single({ type: 'date' }),
  listing_status: single({ options: LISTING_STATUSES }),
};

/** The labels of a field's form, by the paths that a refused correction names. */
export function labelsOf(field: PayloadKey): Labels {
  const parts = [...RANGE, ...PLACE, ...PAY].map(({ name }) => [`cell.value.${name}`, labelOf(name)]);
  return { ...Object.fromEntries(parts), 'cell.value': labelOf(field), postal_code: 'postal code' };
}
