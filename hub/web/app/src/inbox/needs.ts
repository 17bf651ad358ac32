import type { State } from "../state/store";

export function countMentions({ unread, mentions }: State): number {
  // An archived channel has no count.
  return Math.max(
    mentions.length,
    unread.reduce((sum, each) => sum + each.mentions, 0),
  );
}

/** How many approvals, questions, mentions and changes wait for this member. */
export function countNeeds(state: State): number {
  const people = [
    ...state.approvals.map(({ ownerId }) => ownerId),
    ...state.questions.map(({ askerId }) => askerId),
  ];
  const waiting = people.filter((id) => id === state.status?.caller.id);
  return waiting.length + countMentions(state) + state.changes.length;
}
