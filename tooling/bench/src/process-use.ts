// What a process has used so far, as Linux tells it.
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

type Process = Pick<ChildProcess, 'pid'> | undefined;

const proc = (child: Process, file: string): string => readFileSync(`/proc/${child?.pid}/${file}`, 'utf8');

/** The numbers that follow its name. */
const statOf = (child: Process): number[] => proc(child, 'stat').split(') ')[1]?.split(' ').map(Number) ?? [];

function secondsAt(child: Process, field: number): number {
  const [user = Number.NaN, system = Number.NaN] = statOf(child).slice(field);
  return (user + system) / TICKS_PER_SECOND;
}

export function cpuSecondsOf(child: Process): number {
  return secondsAt(child, 11);
}

/** Of this process's children that have ended. */
export function childrenCpuSeconds(): number {
  return secondsAt(process, 13);
}

/** Of a server's running processes, and of those that have ended. `pids` are children of its first process. */
export function serverCpuSeconds(pids: readonly number[]): number {
  const ended = secondsAt({ pid: statOf({ pid: pids[0] })[1] }, 13);
  return pids.reduce((sum, pid) => sum + cpuSecondsOf({ pid }), ended);
}

export function peakMegabytesOf(child: ChildProcess | undefined): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(proc(child, 'status'))?.[1]) * 1024) / 1e6;
}
