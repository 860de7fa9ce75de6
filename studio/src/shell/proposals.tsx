// An agent's proposals: told of, previewed, and accepted or rejected.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {read} from "../api/client";
import {change} from "../api/editing";
import {type Loaded, useLoad} from "../api/loading";
import {isReadOnly} from "../api/news";
import {Button, Dialog} from "../ui/controls";
import {Icon} from "../ui/icons";
import type {Entry} from "./history";
import {go, linkTo, route} from "./route";

export interface Difference {
  file: string;
  what: string;
  where: string;
  detail: string;
}

export function useDifferences(id: number | undefined): Loaded<Difference[]> {
  return useLoad(
    async () => (id ? (await read<{differences: Difference[]}>("read_proposal", {id})).differences : []),
    [id],
  );
}

export function Differences({list}: {list: Difference[]}): JSX.Element {
  return (
    <ul class="differences">
      {list.slice(0, 200).map(({file, what, where, detail}) => (
        <li>
          <b class={what}>{what}</b>
          <span>
            {where ? where.slice(1).replaceAll("/", " › ") : file} {detail && <small>{detail}</small>}
          </span>
        </li>
      ))}
      {list.length > 200 && <li>and {list.length - 200} more</li>}
    </ul>
  );
}

/** The set or the film that it changes, if there is just one. */
function subjectOf(proposal: Entry): [screen: string, name: string] | undefined {
  const found = proposal.files.flatMap(
    (file) =>
      file
        .match(/^\w+\/([^/]+)\.(set|film)\.json$/)
        ?.slice(1)
        .reverse() ?? [],
  );
  return found.length === 2 ? (found as [string, string]) : undefined;
}

export function ProposalBar({proposals}: {proposals: Entry[]}): JSX.Element | null {
  const [passed, setPassed] = useState(0);
  const [listed, setListed] = useState<number>();
  const differences = useDifferences(listed);
  const previewed = proposals.find((one) => one.id === route.value.proposal);
  const proposal = previewed ?? proposals.at(-1 - (passed % proposals.length));
  if (!proposal) return null;
  const subject = subjectOf(proposal);
  const decide = async (tool: string): Promise<void> => {
    if (previewed && subject) go(linkTo(...subject));
    await change(tool, {id: proposal.id});
  };
  const preview = (): void =>
    subject ? go(linkTo(...subject, previewed ? {} : {proposal: String(proposal.id)})) : setListed(proposal.id);
  return (
    <section class="bar proposal" aria-label="Proposal">
      <Icon name="spark" />
      <p>
        <b>{proposal.by}</b> proposes: {proposal.label}
      </p>
      {proposal.isStale && <small>Out of date: its files have changed since</small>}
      {proposals.length > 1 && !previewed && (
        <Button label={`Next of ${proposals.length}`} onClick={() => setPassed(passed + 1)} />
      )}
      <Button label="Preview" isOn={!!previewed} onClick={preview} />
      <Button label="Reject" isOff={isReadOnly.value} onClick={() => decide("reject_proposal")} />
      <Button
        label="Accept"
        isMain
        isOff={isReadOnly.value || proposal.isStale}
        onClick={() => decide("accept_proposal")}
      />
      {listed && (
        <Dialog title={proposal.label} onClose={() => setListed(undefined)}>
          <Differences list={differences.value ?? []} />
        </Dialog>
      )}
    </section>
  );
}
