import { useEffect, useState } from "preact/hooks";
import { GatewayContext, useConnection, useGateway, type Gateway } from "./gateway.ts";
import { Home } from "./home/home.tsx";
import { PackBrowser } from "./packs/pack-browser.tsx";
import { useRoute, type Route } from "./route.ts";
import { SignIn } from "./sign-in.tsx";
import { Notice, statusOf, type Status, type Watch } from "./status.tsx";
import { SupportPage } from "./support/support-page.tsx";
import { useToken } from "./token.ts";
import { WorldPage } from "./world/world-page.tsx";

export function App() {
  const [token, setToken] = useToken();
  const gateway = useConnection(token);
  const route = useRoute();
  const [watch, setWatch] = useState<Watch>();
  useEffect(() => {
    document.title = [route.entity, route.world, "Arbiter console"].filter(Boolean).join(" · ");
  }, [route]);

  if (!gateway?.client.identity || refusalOf(gateway)) {
    const problem = gateway && (refusalOf(gateway) ?? gateway.state.error?.message);
    if (token && !problem) return <p class="empty">Connecting…</p>;
    return <SignIn problem={problem} onToken={setToken} />;
  }
  const status = statusOf(gateway, watch);
  return (
    <GatewayContext.Provider value={gateway}>
      <Masthead route={route} status={status} onSignOut={() => setToken("")} />
      <Notice status={status} />
      <Page route={route} onWatch={setWatch} />
    </GatewayContext.Provider>
  );
}

function refusalOf({ client, state }: Gateway): string | undefined {
  if (client.identity?.role === "player") {
    return "That is a player's token. The console needs the role admin, support or server.";
  }
  if (state.status !== "closed") return undefined;
  return `The gateway refused the token: ${state.error?.message ?? "no reason was given"}`;
}

function Page({ route, onWatch }: { route: Route; onWatch: (watch?: Watch) => void }) {
  if (route.support) return <SupportPage route={route} />;
  if (route.world)
    return <WorldPage key={route.world} id={route.world} route={route} onWatch={onWatch} />;
  if (!route.pack) return <Home />;
  return (
    <main class="pack-page">
      <PackBrowser pack={route.pack} route={route} />
    </main>
  );
}

function Masthead(props: { route: Route; status: Status; onSignOut: () => void }) {
  const { route, status, onSignOut } = props;
  const { client } = useGateway();
  return (
    <header class="masthead">
      <a class="brand" href="#">
        <img src="icon.svg" alt="" /> Arbiter
      </a>
      <nav>
        <a href="#">Worlds and packs</a>
        <a href="#support=find">Characters</a>
        {route.world && <strong>{route.world}</strong>}
      </nav>
      <span role="status" class={`badge ${status.tone}`}>
        {status.label}
      </span>
      <span class="dim who">
        {client.identity?.subject} ({client.identity?.role})
      </span>
      <button onClick={onSignOut}>Sign out</button>
    </header>
  );
}
