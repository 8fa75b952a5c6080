package dev.loam.cloud.azure;

import dev.loam.cloud.BearerToken;
import dev.loam.cloud.GrantAnswers;
import dev.loam.model.process.Program;
import dev.loam.net.Document;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whoever has signed in with {@code az login}. */
final class AzureCli {
  private final Surroundings surroundings;
  private @Nullable Document account;

  AzureCli(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  synchronized boolean wasAsked() {
    return account != null;
  }

  String subscription() throws IOException {
    // Someone without a subscription is shown with the tenant's id in its place.
    if (account().text("id").isEmpty() || account().text("id").equals(account().text("tenantId"))) {
      throw new IOException("the Azure CLI has no default subscription. Set \"subscription_id\"");
    }
    return account().text("id");
  }

  BearerToken token(String service, @Nullable String tenant) throws IOException {
    List<String> words =
        new ArrayList<>(List.of("account", "get-access-token", "--scope", service + "/.default"));
    // For these the CLI refuses to be told a tenant.
    Document user = account().get("user");
    if (!user.text("name").matches("(system|user)AssignedIdentity")
        && !user.isTrue("cloudShellID")) {
      words.addAll(List.of("--tenant", tenant == null ? account().text("tenantId") : tenant));
    }
    Document answer = run(words);
    String token = answer.text("accessToken");
    if (token.isEmpty()) {
      throw new IOException("the output of az has no accessToken");
    }
    surroundings.secrets().add(token);
    // An old CLI gives only a local time, and any token of its lasts five more minutes.
    return new BearerToken(
        token,
        answer.text("expires_on").matches("\\d{1,12}")
            ? Instant.ofEpochSecond(Long.parseLong(answer.text("expires_on")))
            : GrantAnswers.after("300"));
  }

  private synchronized Document account() throws IOException {
    if (account == null) {
      account = run(List.of("account", "show"));
    }
    return account;
  }

  private Document run(List<String> words) throws IOException {
    List<String> command = new ArrayList<>(List.of("az"));
    command.addAll(words);
    command.add("-o=json");
    try {
      return Document.parse(
          Program.of(command, surroundings.workingDirectory(), surroundings.environment())
              .within(Duration.ofMinutes(2))
              .run(surroundings.stopsPrograms())
              .orThrow(),
          "the output of az");
    } catch (Program.NotFoundException e) {
      throw new IOException(
          "the settings have no whole way to sign in, such as \"tenant_id\", \"client_id\" and"
              + " \"client_secret\", and "
              + e.getMessage(),
          e);
    }
  }
}
