package dev.loam.cli.setup;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.settings.Hosts;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Platform;
import dev.loam.install.web.BrowserLogin;
import dev.loam.install.web.HostTokens;
import dev.loam.install.web.Registries;
import dev.loam.install.web.Web;
import dev.loam.model.process.Program;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** {@code loam login} */
public final class LoginCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("Get a token for a registry's host, and save it.", Flags.INPUT)
        .taking("[HOST]", 0, 1);
  }

  static String host(Arguments arguments) {
    String host =
        Hosts.normalise(
            arguments.operands().isEmpty() ? "app.terraform.io" : arguments.operands().getFirst());
    if (!Hosts.isValid(host)) {
      throw new DiagnosticException(
          "Invalid host name",
          "Give the name alone, such as registry.example.com, with no scheme or path.");
    }
    return host;
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String host = host(arguments);
    if (!Prompts.allowed(context, arguments)) {
      throw new DiagnosticException(
          "Login needs input",
          "In scripts, set a TF_TOKEN_ variable or write a credentials block instead.");
    }
    Setup setup = new Setup(context, arguments);
    HostTokens tokens = new HostTokens(setup.site());
    try {
      String place = tokens.place(host);
      // Discovery goes without the old token, which may be why the user is logging in.
      Web web = new Web(setup.site());
      HttpReply discovery =
          web.get(Urls.parse("https://" + host + "/" + Registries.DISCOVERY), null);
      Set<String> services = discovery.document().fields().keySet();
      if (!services.contains("login.v1") && !services.contains("tfe.v2")) {
        throw new IOException(
            "it offers no login service. Put a token in a credentials block or a TF_TOKEN_ variable"
                + " instead");
      }
      if (!Prompts.confirm(
          context,
          "Log in to " + host + "?",
          "The token will be kept, unencrypted by loam, in " + place + ".")) {
        throw new DiagnosticException("Login cancelled", "Nothing was saved.");
      }
      String token =
          services.contains("login.v1")
              ? BrowserLogin.token(web, discovery, url -> browse(context, url))
              : Prompts.ask(
                      context,
                      "Token for " + host,
                      "Create one at https://" + host + "/app/settings/tokens",
                      true)
                  .strip();
      if (token.isEmpty()) {
        throw new IOException("no token was given");
      }
      tokens.store(host, token);
    } catch (IOException e) {
      throw new DiagnosticException("Cannot log in to " + host, FailureWords.sentence(e));
    }
    context.terminal().success("Saved a token for " + host + ".");
    return 0;
  }

  private static void browse(Context context, String url) {
    context
        .terminal()
        .println(
            "Approve the login at this address. loam waits for the answer.\n\n  " + url + "\n");
    context.terminal().flush();
    String browser = context.host().variable("BROWSER");
    if (browser != null || context.host().keyboard().isInteractive()) {
      try {
        String opener = Platform.current().startsWith("darwin") ? "open" : "xdg-open";
        Program.of(
                List.of(requireNonNullElse(browser, opener), url),
                context.workingDirectory(),
                context.host().environment())
            .startAndForget();
      } catch (IOException e) {
        context.log().debug(() -> "no browser was started: " + e.getMessage());
      }
    }
  }
}
