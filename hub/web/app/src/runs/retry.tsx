import { deviceKey } from "../state/device";
import { hasCode, hub } from "../state/hub";
import { FormDialog, showDialog } from "../ui/dialogs";
import { exact } from "../ui/format";

/** Nothing, if it has been deleted. */
export async function requestIn(messageId: string) {
  try {
    return (await hub.call("messages.get", { messageId })).message;
  } catch (error) {
    if (hasCode(error, "not_found")) return undefined;
    throw error;
  }
}

/**
 * Calls `send` with a signature that gives the request so many more runs. An edited request is
 * shown first, because its new text is what runs.
 */
export async function retryRequest(
  messageId: string,
  send: (signature?: string) => Promise<unknown>,
  runs?: number,
): Promise<void> {
  const message = await requestIn(messageId);
  const retry = async () => send(message && (await (await deviceKey())?.signRetry(message, runs)));
  if (!message?.editedAt) return void (await retry());
  showDialog(
    <FormDialog
      title="Retry with the edited text?"
      description={`${message.author.name} has edited the request. This is what will be sent.`}
      verb="Retry"
      submit={retry}
    >
      <pre className="request">{exact(message.text)}</pre>
    </FormDialog>,
  );
}
