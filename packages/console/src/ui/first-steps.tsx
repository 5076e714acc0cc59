import type { ComponentChildren, VNode } from 'preact';
import { Badge, Card, Link } from './parts.js';

export interface Beginnings {
  has_source: boolean;
  has_device: boolean;
  has_live_device: boolean;
}

function Step({ done, children }: { done: boolean; children: ComponentChildren }): VNode {
  return (
    <li>
      {children} {done && <Badge tone="good">Done</Badge>}
    </li>
  );
}

export function FirstSteps({ has_source, has_device, has_live_device }: Beginnings): VNode {
  return (
    <Card title="First steps" aside="Nothing has been observed yet">
      <ol class="steps">
        <Step done={has_source}>
          <Link to="/sources/new">Add a source</Link>: an employer's careers page, a job board or a sitemap.
        </Step>
        <Step done={has_device}>
          <Link to="/devices">Add a device</Link>. Devices fetch the pages; the broker only hands out the work.
        </Step>
        <Step done={has_live_device}>
          Start it with <code>jobcache-device run</code>, as shown with its token.
        </Step>
        <Step done={false}>
          Its first ads show here and in <Link to="/search">search</Link>. To read them from a program,{' '}
          <Link to="/tokens">make a read token</Link>.
        </Step>
      </ol>
    </Card>
  );
}
