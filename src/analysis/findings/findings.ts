import type { Finding, FindingDraft } from '../../model/finding.ts';
import { ignoringOf } from '../budget/ignored-findings.ts';
import { otherClients } from '../clients.ts';
import { perSetup } from '../project.ts';
import { groupFindings } from './groups.ts';
import { checkAgainstRepository } from './stale/stale.ts';

export function withIdentities(drafts: readonly FindingDraft[]): Finding[] {
  const uses = new Map<string, number>();
  return drafts.map((draft) => {
    const name = draft.identity ?? [draft.code, draft.path, draft.subject ?? []].flat().join(' ');
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { ...draft, identity: use === 1 ? name : `${name} (${use})` };
  });
}

/** Every finding, most pressing first, those that the budget file ignores included. */
export const allFindings = perSetup(async (project, setup): Promise<readonly Finding[]> => {
  const drafts = [...(await setup.findings()), ...(await checkAgainstRepository(project, setup))];
  const isAlone = otherClients(project).length === 0;
  const all = isAlone ? drafts : await (await import('../agents/misses.ts')).withMisses(project, setup, drafts);
  return groupFindings(withIdentities(all)).flatMap((group) => group.findings);
});

/** What to change in a project, most pressing first. */
export const findFindings = perSetup(async (project, { options }): Promise<readonly Finding[]> => {
  const { reasonFor } = await ignoringOf(project, options);
  return (await allFindings(project, options)).filter((finding) => reasonFor(finding) === undefined);
});
