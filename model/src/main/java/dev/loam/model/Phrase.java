package dev.loam.model;

/**
 * Words that other tools look for in Terraform's output, each with the tools that need it. They
 * must stay exactly as they are, and wrapping never breaks one.
 */
public enum Phrase {
  // What a plan or an apply did.

  /** Atlantis drops the output up to the last line with this. */
  REFRESHING("Refreshing state"),
  /** Atlantis reports drift on seeing this, and tfcmt cuts the note out from here. */
  DRIFT("Objects have changed outside of Terraform"),
  /** tfcmt ends the note at a line that starts with this, and crashes without one. */
  DRIFT_END("Unless you have made equivalent changes to your configuration"),
  /** tfcmt quotes the plan from this line on. */
  ACTIONS("Terraform will perform the following actions:"),
  /** Atlantis, Terratest and tfcmt read the counts after this. */
  PLAN("Plan:"),
  /** tfcmt recognises a plan that changes only outputs by this line. */
  OUTPUT_CHANGES("Changes to Outputs:"),
  /** Terratest counts no changes where this is followed by {@link #ONLY_OUTPUTS_END}. */
  ONLY_OUTPUTS("You can apply this plan"),
  /** Terratest: see {@link #ONLY_OUTPUTS}. */
  ONLY_OUTPUTS_END("without changing any real infrastructure"),
  /** Atlantis and tfcmt recognise an empty plan by this. */
  NO_CHANGES("No changes."),
  /** Atlantis and Terratest want this after {@link #NO_CHANGES}. */
  MATCHES("Your infrastructure matches the configuration."),
  /** Terratest reads the counts after this, and tfcmt takes it for success. */
  APPLIED("Apply complete! Resources:"),
  /** Terratest reads the count after this. */
  DESTROYED("Destroy complete! Resources:"),

  // Failures that are worth another try.

  /** Terratest retries on this, and Terragrunt when a timeout follows. */
  PROVIDER_QUERY("Failed to query available provider packages"),
  /** Terratest retries on this. */
  REGISTRY_QUERY("could not query provider registry for"),
  /** Terratest retries on this from "read:" on, and Terragrunt on it after "provider". */
  CONNECTION_RESET("tcp read: connection reset by peer"),
  /** Terragrunt retries on this. */
  NO_ANSWER("Client.Timeout exceeded while awaiting headers"),
  /** Terragrunt retries on this. */
  NO_HANDSHAKE("net/http: TLS handshake timeout"),
  /** Terragrunt retries on this after "provider". */
  STALLED("tcp read timeout"),
  /** Terragrunt's provider cache gives this status on purpose, and expects to read it back. */
  LOCKED("423 Locked"),
  /** Terragrunt retries when git's words for status 429 follow this. */
  MODULE_DOWNLOAD("Could not download module"),
  /** Terragrunt retries on these words of S3's own, since a new bucket takes a moment to appear. */
  NO_BUCKET("NoSuchBucket: The specified bucket does not exist"),
  /** Terratest retries on this. */
  PROVIDER_SILENT("timeout while waiting for plugin to start"),
  /** Terratest retries on this. */
  INCONSISTENT_RESULT("Provider produced inconsistent result after apply"),

  // Failures that terraform-exec, up to its version 0.17, turns into errors of their own types.

  /** terraform-exec; Terragrunt's users also list it for retries. */
  STATE_LOCKED("Error acquiring the state lock"),
  /** terraform-exec wants six fields after this: ID, Path, Operation, Who, Version, Created. */
  LOCK_INFO("Lock Info:"),
  /** terraform-exec, which takes the variable's name from between the next two. */
  NO_VALUE("No value for required variable"),
  /** terraform-exec: see {@link #NO_VALUE}. */
  NO_VALUE_START("The root module input variable"),
  /** terraform-exec: see {@link #NO_VALUE}. */
  NO_VALUE_END("is not set, and has no default"),
  /** terraform-exec. */
  NO_CONFIGURATION("No configuration files"),
  /** terraform-exec. */
  UNSUPPORTED_VERSION("Unsupported Terraform Core version"),
  /** terraform-exec, after a workspace's name. */
  NO_WORKSPACE("doesn't exist."),
  /** terraform-exec, after a workspace's name. */
  WORKSPACE_EXISTS("already exists");

  private final String text;

  Phrase(String text) {
    this.text = text;
  }

  /** Whether the character at the index is part of a phrase. */
  public static boolean covers(String line, int index) {
    for (Phrase phrase : values()) {
      int start = Math.max(0, index - phrase.text.length() + 1);
      int end = Math.min(line.length(), index + phrase.text.length());
      if (line.indexOf(phrase.text, start, end) >= 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return text;
  }
}
