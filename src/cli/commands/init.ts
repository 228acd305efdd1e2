import { existsSync, lstatSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { type Budget, budgetText } from '../../analysis/budget/budget-file.ts';
import { firstBudget } from '../../analysis/budget/first-budget.ts';
import { LAYOUTS } from '../../clients/registry.ts';
import { BUDGET_FILE } from '../../model/finding.ts';
import { describeGaps } from '../../model/gap.ts';
import { InputError } from '../../repo/input-error.ts';
import { diskStore } from '../../repo/node/disk-store.ts';
import { orCannotWrite } from '../../repo/node/read-file.ts';
import { findWrapper } from '../../repo/root.ts';
import { openInCheckout } from '../enclosing-checkout.ts';
import { loadSession } from '../load-session.ts';
import { clientOption, modelOption, type SharedOptions } from '../shared-options.ts';
import { print, printError } from '../terminal.ts';

export function define(command: Command): void {
  command
    .argument('[folder]', 'the repository, or the package in which sessions start', '.')
    .addOption(clientOption())
    .addOption(modelOption())
    .option('--force', `replace an existing ${BUDGET_FILE}`)
    .action(init);
}

async function init(
  given: string,
  options: SharedOptions & Pick<Budget, 'client'> & { readonly force?: boolean },
): Promise<void> {
  if (!existsSync(`${given}/.`))
    throw new InputError(`${given} is not a folder, so no budget file can be written in it.`);
  const { tree, folder } = await openInCheckout(given);
  const wrapper = folder === '' ? findWrapper(basename(resolve(given)), diskStore(given), 'folder', LAYOUTS) : '';
  const path = join(given, wrapper, BUDGET_FILE);
  if (lstatSync(path, { throwIfNoEntry: false }) && !options.force)
    throw new InputError(`${path} exists already. Add --force to replace it.`);

  const { project, scenario } = await loadSession(tree, options, folder);
  const budget = { client: options.client, ...(await firstBudget(project, scenario)) };
  const gaps = describeGaps(project.configure(scenario).gaps());
  if (budget.maxStart === undefined) throw new InputError(`No budget can be set. ${gaps}`);
  orCannotWrite(path, () => {
    // Writing through a link could reach a file outside the repository.
    rmSync(path, { force: true });
    writeFileSync(path, budgetText(budget), { flag: 'wx' });
  });
  const old = budget.onlyNew ? ' The repository has errors already, so only new ones fail.' : '';
  print(`${budgetText(budget)}\nWrote ${path}, which passes today.${old}`);
  print('Commit it, and run `context-budget check . --base origin/main` on each change.');
  if (gaps) printError(gaps);
}
