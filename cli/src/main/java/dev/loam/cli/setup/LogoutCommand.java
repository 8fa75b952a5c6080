package dev.loam.cli.setup;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Site;
import dev.loam.install.web.HostTokens;
import java.io.IOException;

/** {@code loam logout} */
public final class LogoutCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Forget the saved token for a host. The token itself stays valid until you revoke it"
                + " there.")
        .taking("[HOST]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String host = LoginCommand.host(arguments);
    Site site = new Setup(context, arguments).site();
    if (!site.settings().tokens().containsKey(host) && site.settings().helper() == null) {
      context.terminal().println("No token is saved for " + host + ".");
      return 0;
    }
    try {
      HostTokens tokens = new HostTokens(site);
      String place = tokens.place(host);
      tokens.store(host, null);
      context.terminal().success("Removed the token for " + host + " from " + place + ".");
      return 0;
    } catch (IOException e) {
      throw new DiagnosticException("Cannot log out of " + host, FailureWords.sentence(e));
    }
  }
}
