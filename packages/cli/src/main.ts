#!/usr/bin/env node
import { messageOf } from '#internal';
import { UsageError } from '#operations';
import { CommanderError } from 'commander';
import { createProgram } from './program.js';
import { claimExit, claimOutput, Exit, exit, tell } from './terminal.js';

async function main(): Promise<number> {
  let code: number = Exit.ok;
  try {
    await createProgram((result) => (code = result)).parseAsync();
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.ok : Exit.usage;
    tell(messageOf(error));
    return error instanceof UsageError ? Exit.usage : Exit.problem;
  }
}

claimOutput();
claimExit();
void main().then(exit);
