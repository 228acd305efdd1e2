import { lastName } from '../../repo/path.ts';
import { fetchOwn } from '../share/fetch-own.ts';
import { notifyFailure } from '../state/store.ts';
import type { Incoming } from './incoming.ts';
import { receive } from './open.ts';

export async function fetchSample(name: string): Promise<Incoming> {
  const response = await fetchOwn(`samples/${name}.zip`);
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
