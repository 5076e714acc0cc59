import { MINUTE } from '@jobcache/observation-schema';
import type { AdStatus } from '@jobcache/reads';
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { hrefFrom, type Query } from '../paths.js';
import { formatRelative, formatTime, labelOf, shortUrl } from './format.js';

/** The request that a page is drawn for. */
export interface Showing {
  now: number;
  /** The hidden fields of each form. */
  form: Record<string, string>;
  path: string;
  query: Record<string, string>;
}

export const Viewing = createContext<Showing>({ now: 0, form: {}, path: '', query: {} });

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';
type Parent<Props = object> = Props & { children?: ComponentChildren };

/** A link to a page of the console. */
export function Link({ to, query, look, children }: Parent<{ to: string; query?: Query; look?: string }>): VNode {
  return (
    <a class={look} href={hrefFrom(useContext(Viewing).query.search, to, query)}>
      {children}
    </a>
  );
}

export function Heading(props: Parent<{ title: string; lead?: ComponentChildren; up?: [string, string] }>): VNode {
  return (
    <header class="heading">
      <div>
        {props.up && (
          <Link look="up" to={props.up[1]}>
            ← {props.up[0]}
          </Link>
        )}
        <h1 dir="auto">{props.title}</h1>
        {props.lead && <p class="muted">{props.lead}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </header>
  );
}

export function Card({
  title,
  aside,
  id,
  children,
}: Parent<{ title?: string; aside?: ComponentChildren; id?: string }>): VNode {
  return (
    <section class="card" id={id}>
      {title && (
        <header>
          <h2>{title}</h2>
          {aside && <span class="muted">{aside}</span>}
        </header>
      )}
      {children}
    </section>
  );
}

export function Badge({ tone = 'plain', children }: Parent<{ tone?: Tone }>): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const STATUS_TONES: Record<AdStatus, Tone> = { open: 'good', stale: 'warn', closed: 'plain', expired: 'plain' };

export function Status({ status }: { status: AdStatus }): VNode {
  return <Badge tone={STATUS_TONES[status]}>{labelOf(status)}</Badge>;
}

export function Empty({ title, children }: Parent<{ title: string }>): VNode {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
    </div>
  );
}

export function Problem({ children }: Parent): VNode | null {
  return children ? (
    <p class="notice bad" role="alert">
      {children}
    </p>
  ) : null;
}

/** A longer value scrolls in its box. */
const LONG_VALUE = 600;

export function Value({ length, children }: Parent<{ length: number }>): VNode {
  const long = length > LONG_VALUE;
  return (
    <div class={long ? 'value long' : 'value'} dir="auto" tabIndex={long ? 0 : undefined}>
      {children}
    </div>
  );
}

export function Time({ at }: { at: number | string | null }): VNode {
  const { now } = useContext(Viewing);
  if (at === null) return <span class="muted">never</span>;
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={formatTime(date.getTime())}>
      {formatRelative(date.getTime(), now)}
    </time>
  );
}

/** When work is to be done, which may have passed. */
export function Due({ at }: { at: string }): VNode {
  const overdue = useContext(Viewing).now - Date.parse(at);
  if (overdue < 0) return <Time at={at} />;
  return <span>{overdue < MINUTE ? 'Due now' : ['Fell due ', <Time at={at} />]}</span>;
}

/** A link to a source. The address comes from outside, so anything but HTTP stays text. */
export function Outside({ url }: { url: string }): VNode {
  return /^https?:\/\//i.test(url) ? (
    <a class="url" href={url} rel="noreferrer noopener" target="_blank">
      {shortUrl(url)}
    </a>
  ) : (
    <span class="url">{url}</span>
  );
}

export function Hidden({ values }: { values: Query }): VNode {
  return (
    <>{Object.entries(values).map(([name, value]) => value && <input type="hidden" name={name} value={value} />)}</>
  );
}

/** Every form that changes something, so that none lacks its key. */
export function Form({
  action,
  layout,
  uploads,
  children,
}: Parent<{ action: string; layout?: string; uploads?: boolean }>): VNode {
  const { form, query } = useContext(Viewing);
  return (
    <form
      method="post"
      action={hrefFrom(query.search, action)}
      class={layout}
      encType={uploads ? 'multipart/form-data' : undefined}
    >
      <Hidden values={form} />
      {children}
    </form>
  );
}

/** A form's buttons, and the way out of it. */
export function Buttons({ back, children }: Parent<{ back: string }>): VNode {
  return (
    <div class="actions">
      {children}
      <Link look="button" to={back}>
        Cancel
      </Link>
    </div>
  );
}

export function Field({ label, hint, children }: Parent<{ label: string; hint?: string }>): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>
        {label} {hint && <small class="muted">{hint}</small>}
      </span>
      {children}
    </label>
  );
}

/** Adds something that needs only a name. */
export function NameForm(props: {
  action: string;
  hint: string;
  button: string;
  name?: string;
  problem?: string;
}): VNode {
  return (
    <Form action={props.action} layout="card stack">
      <Problem>{props.problem}</Problem>
      <div class="inline">
        <Field label="Name" hint={props.hint}>
          <input name="name" required value={props.name} />
        </Field>
        <button type="submit" class="primary">
          {props.button}
        </button>
      </div>
    </Form>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: [string, string, boolean][] }): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([name, address, current]) => (
        <a href={address} aria-current={current ? 'true' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export interface Column<Item> {
  name: string;
  cell(item: Item): ComponentChildren;
  kind?: 'number' | 'action';
}

/** On a phone each row becomes a block, with the column names beside its values. */
export function Table<Item>({ items, columns }: { items: readonly Item[]; columns: Column<Item>[] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th scope="col" class={kind}>
              <span>{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr>
            {columns.map(({ name, kind, cell }) => (
              <td data-name={name} class={kind}>
                <div>{cell(item)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
