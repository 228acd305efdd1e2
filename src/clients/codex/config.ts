// Codex reads `config.toml` from the home folder, and then from each folder down to the start folder.
import { parse } from 'smol-toml';
import { withoutByteOrderMark } from '../../formats/text.ts';
import { HOME } from '../../repo/locations.ts';
import type { Finder, SettingsFile } from '../common/engine/finder.ts';
import { Settings } from '../common/engine/settings.ts';
import { inEach } from '../common/places.ts';

const CONFIG = '.codex/config.toml';

export function readConfigs(finder: Finder): Promise<SettingsFile[]> {
  const paths = inEach([HOME, ...finder.foldersWith('.codex')], CONFIG);
  return finder.settings(paths, (text) => parse(withoutByteOrderMark(text)));
}

/** The settings of a session that starts in the last of `folders`. A deeper file beats those above it. */
export const configAt = (all: readonly SettingsFile[], folders: readonly string[]): Settings =>
  new Settings(all, inEach([HOME, ...folders], CONFIG));
