import { Form, Problem } from "./parts/form.tsx";
import { tokenIn } from "./token.ts";

export function SignIn(props: { problem: string | undefined; onToken: (token: string) => void }) {
  return (
    <main class="sign-in">
      <h1 class="brand">
        <img src="icon.svg" alt="" /> Arbiter console
      </h1>
      <p class="dim">
        Open or paste the address that <code>arbiter up</code> prints, or a token from{" "}
        <code>arbiter token --role admin</code>. Only this tab keeps it.
      </p>
      <Form onSubmit={(entries) => props.onToken(tokenIn(entries.text("token")))}>
        <input
          class="field"
          name="token"
          type="password"
          aria-label="Token"
          placeholder="Token"
          autocomplete="off"
          required
        />
        <button class="primary">Sign in</button>
      </Form>
      <Problem text={props.problem} />
    </main>
  );
}
