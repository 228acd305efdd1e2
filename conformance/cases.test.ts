import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { PROFILE } from '../src/session/profile.ts';
import { CASES_FOLDER, caseFiles, readCase } from './case-store.ts';
import { describeDifference } from './compare.ts';
import { engineDifferences, simulate } from './simulate.ts';

// Recordings of public repositories hold other people's text, so they live beside the project.
const SHARED_CASES = fileURLToPath(new URL('../../shared/conformance/cases', import.meta.url));
const realCases = existsSync(SHARED_CASES)
  ? caseFiles(SHARED_CASES).filter((file) => basename(file).startsWith('real-'))
  : [];

test.each([...caseFiles(CASES_FOLDER), ...realCases].map((file) => [basename(file, '.json'), file]))(
  'the engine loads what the client sent in %s',
  async (_name, file) => {
    const recorded = readCase(file);
    expect(recorded.client).toBe(PROFILE.clientVersion);
    const found = engineDifferences(recorded, await simulate(recorded));
    expect(found.map((difference) => describeDifference(recorded, difference))).toEqual([]);
  },
);
