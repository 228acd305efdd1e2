// Puts a client's `Rules` behind the neutral interface.
import { memoize, memoizeByItems } from '../../../common/memoize.ts';
import { Reader } from '../../../formats/reader.ts';
import type { Client, Model, ProjectInput, Setup } from '../../../model/client.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Load } from '../../../model/session.ts';
import type { When } from '../../../model/source.ts';
import { Disk } from '../../../repo/disk.ts';
import { below, isInRepository, locationsOf } from '../../../repo/locations.ts';
import type { TreeProblem } from '../../../repo/tree.ts';
import { loadTokenizers } from '../../../tokens/count.ts';
import { allProblems, gapsAmong } from '../gaps.ts';
import { holderOf, isLiveFolder } from '../places.ts';
import { makeProject } from '../project.ts';
import { runChecks } from './checks.ts';
import { Finder } from './finder.ts';
import { panesOf, sentOf } from './panes.ts';
import type { Rules, Sent } from './rules.ts';
import { configure, type Configured, draftOf } from './setup.ts';
import { simulate, trySkills } from './simulate.ts';

export function clientOf<Found, Own extends Model>(rules: Rules<Found, Own>): Client {
  const { info, sharing } = rules;
  return {
    async open(input, { onProgress } = {}) {
      const disk = new Disk(input, info.layout);
      const finder = new Finder(input.tree, new Reader(disk, locationsOf(input)));
      disk.onProgress = onProgress;
      const { countedBy } = input;
      const tokenizers = countedBy ? [] : info.models.map(({ tokenizer }) => tokenizer);
      const [found] = await Promise.all([rules.discover(finder), loadTokenizers(tokenizers)]);
      await finder.addStrays(info.label);
      disk.onProgress = undefined;
      const sources = [...finder.files.values(), ...finder.parts].sort((a, b) => (a.id < b.id ? -1 : 1));
      const problems = [...disk.problems];
      return makeProject(input, {
        client: info,
        disk,
        sources,
        problems,
        settingsFiles: finder.settingsFiles,
        sharing: sharing && (() => Promise.resolve(sharing)),
        configure: (options) =>
          answersOf(configure(rules, found, finder, sources, options, countedBy), input, problems),
      });
    },
  };
}

function findGaps(setup: Configured, problems: readonly TreeProblem[]): Gap[] {
  const { sources, availability, info, folders, cwd, reads } = setup;
  return gapsAmong(problems, setup.tree, setup.locations, (path) => {
    const moments = sources
      .filter(({ imports }) => imports?.some(({ target }) => below(path, target) !== undefined))
      .map(({ id }): When | undefined => availability.get(id)?.when);
    if (!info.layout.mayHoldInstructions.test(path)) return moments;
    if (!isInRepository(path) || folders.includes(holderOf(path))) return ['start'];
    return reads && isLiveFolder(cwd, holderOf(path)) ? [...moments, 'path'] : moments;
  });
}

function readProbe(setup: Configured): Setup['onRead'] {
  let keys = 0;
  const keyed = memoize((sent: Sent): Load => {
    const load = setup.loadOf(sent);
    return { ...load, reason: ['A file is read.', ...load.reason], key: keys++ };
  });
  const loadsOf = memoizeByItems((sent: readonly Sent[]) => sent.map(keyed));
  return (path) =>
    loadsOf(typeof setup.fileResult('read', path, '') === 'string' ? [] : (setup.reads?.covering(path) ?? []));
}

function answersOf(setup: Configured, input: ProjectInput, unread: readonly TreeProblem[]): Setup {
  const { options, model, modelChoice, cwd, locations, tokensOf, availability, info, window = model.window } = setup;
  const problems = allProblems(input, info.layout.managed.folder, unread);
  const standIn = `There are no figures for the model that \`${modelChoice.path}\` names, so ${model.label} stands in.`;
  const caveats = [...(modelChoice.isStandIn ? [standIn] : []), ...(setup.caveats ?? [])];
  return {
    options,
    model: { ...model, window },
    modelChoice,
    cwd,
    locations,
    prices: model.prices,
    caveats,
    tokensOf,
    play: (steps) => simulate({ ...setup, caveats }, steps),
    onRead: readProbe(setup),
    availability: () => availability,
    async onDemand(id) {
      const later = sentOf(setup, id).find((sent) => !setup.start.includes(sent));
      if (!later || availability.get(id)?.when === 'start') return [];
      // One read can bring a file by itself, and again through an import.
      const together =
        setup.reads?.covering(later.source.path).filter((sent) => sent.source.id === id && !sent.kind) ?? [];
      return (together.length > 1 ? together : [later]).map((sent) => draftOf(setup, sent));
    },
    unknownsOnDemand: async () => [],
    trySkills: async () => trySkills(setup),
    panes: (id) => panesOf(setup, id),
    plugins: () => [],
    gaps: () => findGaps(setup, problems),
    findings: async () => runChecks(setup, problems, findGaps(setup, problems)),
  };
}
