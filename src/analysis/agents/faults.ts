// The few of an agent's own findings that a team must hear of while it looks at another agent, or at all of them.
// Running an agent's checks takes time, so each is asked for only where what the agent gets shows the fault.
import type { FindingCode } from '../../model/finding-codes.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { isSkill } from '../../model/source.ts';
import { isCutAtStart, isSentTwice, type Reach } from './reach.ts';

/** Those about instruction files, each naming the agent. */
async function ownFindings({ project, setup }: Reach, codes: readonly FindingCode[]): Promise<FindingDraft[]> {
  const { id, label } = project.client;
  return (codes.length > 0 ? await setup.findings() : [])
    .filter(({ code, source = '' }) => codes.includes(code) && project.byId.get(source)?.category !== 'skill')
    .map(({ message, ...finding }) => ({
      ...finding,
      subject: id,
      message: message.includes(label) ? message : `${label}: ${message}`,
    }));
}

export function sentTwiceTo(agent: Reach): Promise<FindingDraft[]> {
  return ownFindings(agent, [...agent.got.values()].some(isSentTwice) ? ['file-sent-twice'] : []);
}

/** A cut file, or no instructions at all, where no other agent does better and so none of its `misses` tells. */
export async function lostBy(agent: Reach, misses: readonly FindingDraft[]): Promise<FindingDraft[]> {
  const files = [...agent.got.values()].filter(({ source }) => !isSkill(source));
  const isUntold = (miss: FindingCode): boolean => !misses.some(({ code }) => code === miss);
  if (files.length === 0) return ownFindings(agent, isUntold('agent-misses-file') ? ['other-tool-only'] : []);
  return ownFindings(agent, files.some(isCutAtStart) && isUntold('agent-cuts-file') ? ['file-cut'] : []);
}
