import { Command, CommanderError, Option } from 'commander';

const EXIT_REFUSED = 2;

/** Prints a command's result: text as it is, anything else as one line of JSON. A refusal goes to stderr too. */
function print(result: string | object): void {
  // A reader that has seen enough, such as head, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(`${typeof result === 'string' ? result : JSON.stringify(result)}\n`);
  if (typeof result === 'string' || !('error' in result)) return;
  process.stderr.write(`herdr-observer: ${result.error}\n`);
  process.exitCode = EXIT_REFUSED;
}

/** Each command's code is loaded only when it is run. */
function programOf(): Command {
  const program = new Command('herdr-observer')
    .description('A private local record of what a fleet of coding agents does and spends.')
    .exitOverride();
  const live = (): Promise<typeof import('./commands/live.js')> => import('./commands/live.js');
  const status = (): Promise<typeof import('./commands/status.js')> => import('./commands/status.js');
  const command = (name: string, summary: string): Command => program.command(name).description(summary);
  const job = (): Option => new Option('--job <id>', 'the job, as next gave it').makeOptionMandatory();
  const text = (): Option => new Option('--text', 'print for people instead of JSON');

  command('start', 'register this pane as the observer and launch the collector')
    .option(
      '--state <path>',
      "a foreman's state file; repeat for more",
      (path, paths: string[]) => [...paths, path],
      [],
    )
    .action(async ({ state }) => print(await (await live()).startCommand(state)));
  command('stop', 'disable collection and wakes').action(async () => print(await (await live()).stopCommand()));
  command('status', 'show last-seen health')
    .addOption(text())
    .addOption(new Option('--line', 'print one line for a status bar').conflicts('text'))
    .action(async (options) => print(await (await status()).statusCommand(options)));
  command('evidence', 'show what the fleet did and spent')
    .addOption(new Option('--hours <hours>', 'the window').choices(['1', '24', '168', '336']).default('168'))
    .option('--agent <name>', 'only this agent')
    .addOption(text())
    .action(async (options) => print(await (await import('./commands/evidence.js')).evidenceCommand(options)));
  command('next', 'show the pending job and create its draft').action(async () =>
    print(await (await live()).nextCommand()),
  );
  command('ack', 'finish the job without a report')
    .addOption(job())
    .action(async (options) => print(await (await live()).ackCommand(options)));
  command('report', 'finish the job with its draft as the report')
    .addOption(job())
    .addOption(new Option('--kind <kind>', 'the kind of report').choices(['weekly', 'urgent']).makeOptionMandatory())
    .requiredOption('--file <path>', 'the draft_path that next gave')
    .action(async (options) => print(await (await live()).reportCommand(options)));
  command('reports', 'list the saved reports, or show one')
    .argument('[id]')
    .addOption(new Option('--text', "print a table, or one report's Markdown alone"))
    .action(async (id, options) => print(await (await status()).reportsCommand(id, options)));
  command('collect', 'take one sample and send nothing').action(async () =>
    print(await (await live()).collectCommand()),
  );
  command('serve', 'run the collector in the foreground').action(async () =>
    print(await (await live()).serveCommand()),
  );
  command('role', 'say whether the caller is the observer, changing nothing').action(async () =>
    print(await (await live()).roleCommand()),
  );
  command('usage', 'total and price every Claude Code, Codex, Grok, pi and OpenCode log; needs no Herdr')
    .addOption(
      new Option('--by <grouping>', 'how to group')
        .choices(['day', 'week', 'month', 'model', 'project', 'session'])
        .default('day'),
    )
    .option('--since <when>', 'from this local day (2026-09-14), or from so long ago (12h, 7d, 2w)')
    .option('--until <when>', 'to the end of this local day, or to so long ago')
    .option('--json', 'print JSON instead of a table')
    .action(async (options) => {
      const { usageCommand } = await import('./commands/usage.js');
      print(await usageCommand(options, (message) => program.error(`error: ${message}`)));
    });
  command('owner-view', "print one page of a foreman's state")
    .requiredOption('--state <path>', "the foreman's state file")
    .option('--section <section>', 'binding, current or closures', 'current')
    .option('--offset <rows>', 'rows to skip', Number, 0)
    .option('--limit <rows>', 'rows to print, from 1 to 50', Number, 50)
    .action(async (options) => {
      const { page, refusal } = await (await import('./commands/owner-view.js')).ownerViewCommand(options);
      if (page) return print(page);
      process.stderr.write(`${JSON.stringify(refusal)}\n`);
      process.exitCode = EXIT_REFUSED;
    });
  command('install-skill', "copy the agent's skill into a folder, tied to this installation")
    .argument('<folder>', 'such as ~/.claude/skills/herdr-observer')
    .action(async (folder) => print((await import('./commands/install-skill.js')).installSkillCommand(folder)));
  return program;
}

export async function run(argv: string[]): Promise<void> {
  try {
    await programOf().parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_REFUSED;
  }
}
