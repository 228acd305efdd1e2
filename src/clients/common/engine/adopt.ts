// Most agents have a setting that lists further instruction files. Adding to it brings them another agent's file.
import { applyEdits, modify } from 'jsonc-parser';
import { code } from '../../../common/format.ts';
import { byteOrderMarkOf, withoutByteOrderMark } from '../../../formats/text.ts';
import { asStrings } from '../../../formats/values.ts';
import type { Recipe } from '../../../model/refactor.ts';
import { InputError } from '../../../repo/input-error.ts';
import { childPath } from '../../../repo/path.ts';
import { changeableText, freePath } from '../guards.ts';
import { valueAt } from './settings.ts';

interface ListSetting {
  /** From the start folder. The first that exists is changed, and with none the first is made. */
  readonly files: readonly [string, ...string[]];
  /** With dots between its parts. */
  readonly key: string;
  /** What the list holds while it is not set. */
  readonly initial?: readonly string[];
}

/** A file's name, with the agent's folder that it lies in, if any. */
const NAME = /(?<=^|\/)(\.[^/]+\/)?[^/]+$/;

function withJsonList(saved: string, key: string, list: readonly string[], eol: string): string {
  const indent = /^[ \t]+(?=")/m.exec(saved)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol };
  const text = saved.trim() === '' ? `{}${eol}` : saved;
  return applyEdits(text, modify(text, key.split('.'), list, { formattingOptions }));
}

export function adoptBySetting({ files, key, initial = [] }: ListSetting): Recipe {
  return {
    async rewrite(subject) {
      const { tree, settingsFiles = [] } = subject.project;
      const inStartFolder = (file: string): string => childPath(subject.setup.cwd, file);
      const path = files.map(inStartFolder).find((one) => tree.kind(one)) ?? freePath(tree, inStartFolder(files[0]));
      const saved = tree.kind(path) ? await changeableText(tree, path) : '';
      const data = settingsFiles.find((file) => file.path === path)?.data ?? {};
      const listed = valueAt({ path, raw: saved, data }, key);
      const isToml = path.endsWith('.toml');
      // A key of TOML is safely added above all tables, and not safely replaced. Nor is a file that was not understood.
      if ((isToml && listed !== undefined) || (Object.keys(data).length === 0 && !/^[\s{}]*$/.test(saved)))
        throw new InputError(`${code(path)} has to be changed by hand.`);
      const entry = NAME.exec(subject.path)?.[0] ?? subject.path;
      const list = [...new Set([...(listed === undefined ? initial : asStrings(listed)), entry])];
      const [plain, eol] = [withoutByteOrderMark(saved), saved.includes('\r\n') ? '\r\n' : '\n'];
      const text = isToml ? `${key} = ${JSON.stringify(list)}${eol}${plain}` : withJsonList(plain, key, list, eol);
      return {
        edits: { [path]: byteOrderMarkOf(saved) + text },
        target: path,
        outcome: `Add ${code(entry)} to ${code(key)} in ${code(path)}.`,
      };
    },
  };
}
