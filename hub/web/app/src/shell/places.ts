import { ChartNoAxesColumn, Inbox, SquareKanban, Users, Workflow, Zap } from "lucide-react";

export const PLACES = [
  { path: "/inbox", label: "Inbox", icon: Inbox },
  { path: "/monitor", label: "Monitor", icon: Workflow },
  { path: "/tasks", label: "Tasks", icon: SquareKanban },
  { path: "/triggers", label: "Triggers", icon: Zap },
  { path: "/usage", label: "Usage", icon: ChartNoAxesColumn },
  { path: "/people", label: "Who is here", icon: Users },
];

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
