import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewer } from "@/_lib/server";
import { Link } from "@/_ui/links/nav-link";
import { ForgotForm } from "./form";

export const metadata: Metadata = { title: "Forgotten password" };

export default async function ForgotPassword(): Promise<ReactNode> {
  const { sendsMail } = (await viewer()).library;
  return (
    <div className="narrow stack">
      <h1>Forgotten password</h1>
      {sendsMail ? <ForgotForm /> : <p>This library sends no mail. Ask an admin for a link.</p>}
      <p className="small">
        <Link href="/sign-in">Back to signing in</Link>
      </p>
    </div>
  );
}
