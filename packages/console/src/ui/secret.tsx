import type { ComponentChildren, VNode } from 'preact';
import { Field } from './parts.js';

/** A new token, and a command that uses it. The broker keeps only its hash, so this is its one showing. */
export function Secret(props: { token: string; use: string; command: string; children: ComponentChildren }): VNode {
  return (
    <section class="card stack narrow">
      <p class="notice good" role="status">
        {props.children} Copy the token now: it is shown this once.
      </p>
      <Field label="Token">
        <input class="secret" readOnly value={props.token} />
      </Field>
      <p class="muted">{props.use}</p>
      <pre>
        <code>{props.command}</code>
      </pre>
    </section>
  );
}
