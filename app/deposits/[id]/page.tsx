import type { ReactNode } from "react";
import { DepositPage } from "../_form/deposit-page";

export default function OwnDeposit(): ReactNode {
  return <DepositPage />;
}
