import { ShieldCheck } from "lucide-react";
import { Link } from "wouter";
import { ApprovalCard } from "../runs/approval-card";
import { QuestionCard } from "../runs/question-card";
import { showRun } from "../runs/run-dialog";
import { useMe, useStore } from "../state/store";
import { exact } from "../ui/format";
import { Avatar } from "../ui/marks";
import { Page, Row, Section } from "../ui/page";
import { Empty } from "../ui/states";
import { countNeeds } from "./needs";
import { Changes, Mentions, Unsent } from "./sections";

function Details({ runId }: { runId: string }) {
  return (
    <button className="text-button" onClick={() => showRun(runId)}>
      Details
    </button>
  );
}

/** All that needs this member. With `only`, the approval or question that has that id. */
export function InboxPage({ only }: { only?: string }) {
  const { id, mayWrite } = useMe();
  const approvals = useStore((state) => state.approvals);
  const questions = useStore((state) => state.questions);
  const needs = useStore(countNeeds);
  const myApprovals = approvals.filter(({ ownerId }) => mayWrite && ownerId === id);
  const myQuestions = questions.filter(({ askerId }) => mayWrite && askerId === id);
  const others = [
    ...approvals
      .filter((each) => !myApprovals.includes(each))
      .map(({ tool, ...each }) => ({
        ...each,
        person: each.owner,
        detail: `To ${tool === undefined ? "start" : `use ${exact(tool)}`}, for ${each.requester}`,
      })),
    ...questions
      .filter((each) => !myQuestions.includes(each))
      .map((each) => ({ ...each, person: each.asker, detail: "To answer a question" })),
  ];
  // A notification leads to one card alone, so that a tap cannot land on another.
  if (only !== undefined) {
    const approval = myApprovals.find((each) => each.id === only);
    const question = myQuestions.find((each) => each.id === only);
    return (
      <Page title="Inbox">
        {approval && (
          <ApprovalCard approval={approval}>
            <Details runId={approval.runId} />
          </ApprovalCard>
        )}
        {question && (
          <QuestionCard question={question}>
            <Details runId={question.runId} />
          </QuestionCard>
        )}
        {!approval && !question && (
          <Empty icon={ShieldCheck} title="That no longer waits for you">
            It has been answered, withdrawn, or has expired.
          </Empty>
        )}
        <Link className="button" href="/inbox">
          Show all that waits
        </Link>
      </Page>
    );
  }
  return (
    <Page title="Inbox">
      {needs === 0 && (
        <Empty icon={ShieldCheck} title="Nothing needs you">
          Approvals, questions, mentions and changes to review wait here.
        </Empty>
      )}
      {myQuestions.length > 0 && (
        <Section title="Questions for you" about="Agents that you asked wait for these answers.">
          {myQuestions.map((question) => (
            <QuestionCard key={question.id} question={question}>
              <Details runId={question.runId} />
            </QuestionCard>
          ))}
        </Section>
      )}
      {myApprovals.length > 0 && (
        <Section title="Waiting for you" about="Only you can decide these. Silence denies them.">
          {myApprovals.map((approval) => (
            <ApprovalCard key={approval.id} approval={approval}>
              <Details runId={approval.runId} />
            </ApprovalCard>
          ))}
        </Section>
      )}
      <Mentions />
      <Changes />
      <Unsent />
      {others.length > 0 && (
        <Section title="Waiting for others">
          <ul className="rows">
            {others.map(({ id: key, agent, person, detail, runId }) => (
              <li key={key}>
                <Row
                  lead={<Avatar name={agent} kind="agent" />}
                  title={`${agent} waits for ${person}`}
                  detail={detail}
                >
                  <button className="button small" onClick={() => showRun(runId)}>
                    Details
                  </button>
                </Row>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Page>
  );
}
