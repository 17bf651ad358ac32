import { MessageCircleQuestion } from "lucide-react";
import { useId, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Question } from "spoke-client";
import { useShallow } from "zustand/react/shallow";
import { editDraft, useDraftText } from "../chat/drafts";
import { isSendKey } from "../chat/typing";
import { deviceKey } from "../state/device";
import { hub } from "../state/hub";
import { useMe, useStore } from "../state/store";
import { Expiry } from "../ui/clock";
import { CopyLine } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { exact, exactLine } from "../ui/format";

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (!isSendKey(event)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** For the member who is to answer. An agent wrote the text and the options, so they stay plain. */
export function QuestionCard({ question, children }: { question: Question; children?: ReactNode }) {
  const { id, runId, agent, text, options, multiple, expiresAt } = question;
  const group = useId();
  const live = useStore((state) => state.link === "live");
  const written = useDraftText(id);
  const [chosen, setChosen] = useState<number[]>([]);
  const labels = options.filter((_, index) => chosen.includes(index)).map(({ label }) => label);
  const isWritten = written.trim() !== "" && (multiple || chosen.length === 0);
  const answers = isWritten ? [...labels, written.trim()] : labels;
  const { busy, onSubmit, problem } = useForm(async () => {
    if (answers.length === 0) return;
    const signature = await (await deviceKey())?.signAnswer(question, answers);
    await hub.run(runId).answer(id, answers, { signature });
    editDraft(id, { text: "" });
  });
  const choose = (index: number, on: boolean) => {
    const others = multiple ? chosen.filter((each) => each !== index) : [];
    setChosen(on ? [...others, index] : others);
  };
  const write = (value: string) => {
    editDraft(id, { text: value });
    if (!multiple) setChosen([]);
  };
  const invitation =
    options.length === 0 ? "Your answer" : multiple ? "Anything else" : "Or in your own words";
  return (
    <form className="approval question" aria-label={`Question from ${agent}`} onSubmit={onSubmit}>
      <p className="approval-head">
        <MessageCircleQuestion />
        <span>
          <strong>{agent}</strong> has a question for you
        </span>
        {children}
      </p>
      <fieldset className="field" disabled={busy}>
        <legend className="question-text">{exact(text)}</legend>
        {options.map(({ label, description }, index) => (
          <label key={index} className="tick choice">
            <input
              type={multiple ? "checkbox" : "radio"}
              name={group}
              checked={chosen.includes(index)}
              onChange={({ target }) => choose(index, target.checked)}
            />
            <span>
              {exactLine(label)}
              {description && <span className="hint">{exact(description)}</span>}
            </span>
          </label>
        ))}
        <textarea
          rows={1}
          className={isWritten ? "" : "unused"}
          value={written}
          aria-label={invitation}
          placeholder={invitation}
          onChange={({ target }) => write(target.value)}
          onKeyDown={submitOnEnter}
        />
      </fieldset>
      {problem}
      <div className="approval-foot">
        <button className="button primary" disabled={busy || answers.length === 0}>
          {busy && !live ? "Waiting for the hub" : "Answer"}
        </button>
        <span className="hint">
          {multiple && "You can choose several. "}
          <Expiry at={expiresAt} />
        </span>
      </div>
    </form>
  );
}

function outcomeOf({ status, asker, answers }: Question): ReactNode {
  if (status === "pending") return `Only ${asker} can answer.`;
  if (status === "expired") return `Expired: ${asker} did not answer in time.`;
  if (status === "withdrawn") return "Withdrawn: the run ended first.";
  return (
    <>
      {asker} answered: <strong>{exact(answers.join(", "))}</strong>
    </>
  );
}

/** A question that is someone else's to answer, or is over. */
function QuestionRecord({ question }: { question: Question }) {
  const unsent = useDraftText(question.id);
  // The hub erases a question with the request that led to it.
  if (question.text === "") return null;
  return (
    <div className="question-record" role="group" aria-label={`Question from ${question.agent}`}>
      <MessageCircleQuestion />
      <div>
        <p className="question-text">{exact(question.text)}</p>
        <p className="explanation">{outcomeOf(question)}</p>
        {unsent && question.status !== "answered" && (
          <CopyLine text={unsent} what="answer that was not sent" />
        )}
      </div>
    </div>
  );
}

/** Those of a run that are over, if the page has its activity, and then those that wait. */
export function RunQuestions({ runId }: { runId: string }) {
  const me = useMe();
  const questions = useStore(
    useShallow((state) => {
      const over = state.activity[runId]?.questions ?? [];
      const waits = (each: Question) =>
        each.runId === runId && over.every(({ id }) => id !== each.id);
      return [...over, ...state.questions.filter(waits)];
    }),
  );
  return questions.map((question) =>
    question.status === "pending" && question.askerId === me.id && me.mayWrite ? (
      <QuestionCard key={question.id} question={question} />
    ) : (
      <QuestionRecord key={question.id} question={question} />
    ),
  );
}
