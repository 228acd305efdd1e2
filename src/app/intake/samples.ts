import { lastName } from '../../repo/path.ts';
import { notifyFailure } from '../state/store.ts';
import type { Incoming } from './incoming.ts';
import { receive } from './open.ts';

export async function fetchSample(name: string): Promise<Incoming> {
  const response = await fetch(`samples/${name}.zip`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return { name: lastName(name), repository: { kind: 'zip', blob: await response.blob(), sample: name } };
}

/** Samples take the same way in as a dropped zip. Two names open as before and after. */
export async function openSamples(...names: readonly string[]): Promise<void> {
  try {
    await receive(await Promise.all(names.map(fetchSample)));
  } catch (error) {
    notifyFailure('Could not fetch the sample', error, () => void openSamples(...names));
  }
}
