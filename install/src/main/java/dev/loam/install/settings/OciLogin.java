package dev.loam.install.settings;

/** How to log in to an OCI registry. */
public sealed interface OciLogin {
  record Password(String user, String password) implements OciLogin {
    @Override
    public String toString() {
      return "a password";
    }
  }

  /** Either may be empty. */
  record Tokens(String access, String refresh) implements OciLogin {
    @Override
    public String toString() {
      return "tokens";
    }
  }

  /** The program {@code docker-credential-NAME} knows. */
  record Helper(String name) implements OciLogin {}
}
