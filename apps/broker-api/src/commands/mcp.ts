import { once } from 'node:events';
import type { Command } from 'commander';
import { withSearch } from './reads.js';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve search and look-ups to an LLM agent, by the Model Context Protocol on stdio')
    .action(() =>
      withSearch(async (database) => {
        const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
        const { createMcpServer } = await import('../mcp.js');
        serveStdio(() => createMcpServer({ database }, program.version() ?? ''), { onerror: console.error });
        await once(process.stdin, 'end');
      }),
    );
}
