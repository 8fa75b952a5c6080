package dev.loam.cloud.aws;

import dev.loam.cloud.Renewing;
import dev.loam.cloud.Source;
import dev.loam.cloud.Xml;
import dev.loam.net.http.Exchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;

/** The Security Token Service, which grants roles. */
record Sts(AwsAccess access) {
  Source<AwsKeys> assume(Source<AwsKeys> caller, Map<String, String> role) {
    return new Renewing<>(() -> keys(call(signed(caller), "AssumeRole", role)));
  }

  /** The token is asked for at each renewal, since whoever issues it replaces its file. */
  Source<AwsKeys> assumeWithToken(Source<String> token, Map<String, String> role) {
    return new Renewing<>(() -> {
      Map<String, String> fields = new HashMap<>(role);
      fields.put("WebIdentityToken", token.get());
      Exchange request =
          access
              .transport()
              .unsigned("POST", url())
              // STS says this too while it cannot reach the token's issuer.
              .retryingAlso(reply -> AwsException.of(reply).code().equals("InvalidIdentityToken"));
      return keys(call(request, "AssumeRoleWithWebIdentity", fields));
    });
  }

  String account(Source<AwsKeys> caller) throws IOException {
    String account = call(signed(caller), "GetCallerIdentity", Map.of()).text("Account");
    if (account.isEmpty()) {
      throw new IOException("the answer from STS names no account");
    }
    return account;
  }

  private String region() {
    return access.settings().textOr(access.region(), "sts_region").strip();
  }

  private HttpUrl url() {
    return access.endpoints().of(Service.STS, region());
  }

  private Exchange signed(Source<AwsKeys> caller) {
    return access.transport().signed("POST", url(), new Signature("sts", region()), caller);
  }

  private static Xml call(Exchange request, String action, Map<String, String> fields)
      throws IOException {
    Map<String, String> form = new HashMap<>(fields);
    form.put("Action", action);
    form.put("Version", "2011-06-15");
    return Xml.of(Transport.send(request.form(form))).get(action + "Result");
  }

  private static AwsKeys keys(Xml result) throws IOException {
    Map<String, String> members = new HashMap<>();
    result.get("Credentials").children().forEach(each -> members.put(each.name(), each.text()));
    return AwsKeys.in(members, "the answer from STS");
  }
}
