import type { VNode } from 'preact';
import { render } from 'preact-render-to-string';
import type { Notice, Section, View } from '../page.js';
import { href } from '../paths.js';
import { Field, Form, Problem, type Showing, Viewing } from './parts.js';

/** Each icon is one path on a grid of 24. */
const SECTIONS: Record<Section, { name: string; path: string; icon: string }> = {
  overview: { name: 'Overview', path: '', icon: 'M5 20v-8M12 20V4M19 20V9' },
  search: { name: 'Search', path: '/search', icon: 'M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20' },
  disputes: { name: 'Disputes', path: '/disputes', icon: 'M4 9h16M4 15h16M16 4 8 20' },
  tasks: { name: 'Parked tasks', path: '/tasks', icon: 'M4 4h16v16H4zM10 9v6M14 9v6' },
  sources: { name: 'Sources', path: '/sources', icon: 'M5 11a8 8 0 0 1 8 8M5 4a15 15 0 0 1 15 15M5 18v1h1v-1z' },
  devices: { name: 'Devices', path: '/devices', icon: 'M5 5h14v10H5zM3 19h18' },
  tokens: { name: 'Tokens', path: '/tokens', icon: 'M3 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M11 12h10v4M17 12v3' },
  takedowns: { name: 'Takedowns', path: '/takedowns', icon: 'M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M6.5 6.5l11 11' },
};

function documentOf(title: string, body: VNode): string {
  return `<!doctype html>${render(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title} · JobCache</title>
        <link rel="icon" href={href('/assets/icon.svg')} />
        <link rel="stylesheet" href={href('/assets/frame.css')} />
        <link rel="stylesheet" href={href('/assets/content.css')} />
      </head>
      {body}
    </html>,
  )}`;
}

function Brand(): VNode {
  return (
    <a class="brand" href={href('')}>
      <img src={href('/assets/icon.svg')} alt="" width="26" height="26" />
      JobCache
    </a>
  );
}

export function renderView(view: View, viewing: Showing, notice?: Notice): string {
  return documentOf(
    view.title,
    <body class="framed">
      <Viewing.Provider value={viewing}>
        <header class="side">
          <a class="skip" href="#content">
            Skip to content
          </a>
          <Brand />
          <nav aria-label="Sections">
            {Object.entries(SECTIONS).map(([section, { name, path, icon }]) => (
              <a href={href(path)} aria-current={section === view.section ? 'page' : undefined}>
                <svg viewBox="0 0 24 24" aria-hidden="true">
                  <path d={icon} />
                </svg>
                {name}
              </a>
            ))}
          </nav>
          <Form action="/sign-out">
            <button type="submit">Sign out</button>
          </Form>
        </header>
        <main id="content" tabIndex={-1}>
          {notice && (
            <p class={`notice done ${notice.tone}`} role="status">
              {notice.text}
            </p>
          )}
          {view.content}
        </main>
      </Viewing.Provider>
    </body>,
  );
}

export function renderSignIn(next: string, problem?: string): string {
  return documentOf(
    'Sign in',
    <body>
      <main class="gate">
        <Brand />
        <form class="card stack" method="post" action={href('/sign-in')}>
          <h1>Sign in to the console</h1>
          <Problem>{problem}</Problem>
          <input type="hidden" name="next" value={next} />
          <Field label="Admin token">
            <input type="password" name="token" autocomplete="current-password" required autofocus />
          </Field>
          <button type="submit" class="primary">
            Sign in
          </button>
          <p class="muted small">
            It is the broker's <code>JOBCACHE_ADMIN_TOKEN</code>, or else the file <code>admin-token</code> in its data
            folder.
          </p>
        </form>
      </main>
    </body>,
  );
}
