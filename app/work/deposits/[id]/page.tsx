import type { ReactNode } from "react";
import { DepositPage } from "../../../deposits/_form/deposit-page";

export default function WaitingDeposit(): ReactNode {
  return <DepositPage inWorkbench />;
}
