package dev.loam.cloud.aws;

import dev.loam.cloud.Source;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Exchange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;

/** AWS, as the identity that settings like the {@code s3} backend's lead to. */
public final class Aws {
  private final AwsAccess access;
  private final Source<AwsKeys> keys;

  /** Throws a {@link DiagnosticException} if the settings or the profiles make no sense. */
  public Aws(ServiceSettings settings) {
    access = AwsAccess.of(settings);
    keys = new CredentialChain(access).source();
  }

  /** Gets the credentials now, and checks them against the settings' lists of accounts. */
  public void signIn() throws IOException {
    keys.get();
    ServiceSettings settings = access.settings();
    List<String> allowed = settings.texts("allowed_account_ids");
    List<String> forbidden = settings.texts("forbidden_account_ids");
    if (allowed.isEmpty() && forbidden.isEmpty()) {
      return;
    }
    String account = new Sts(access).account(keys);
    if (forbidden.contains(account) || !(allowed.isEmpty() || allowed.contains(account))) {
      throw new DiagnosticException(
          "Wrong AWS account",
          "The credentials are for account %s, which the settings of %s rule out."
              .formatted(account, settings.subject()));
    }
  }

  /** Calls an action of DynamoDB or KMS. A refusal is an {@link AwsException}. */
  public Document call(Service service, String action, Map<String, ?> request) throws IOException {
    boolean tables = service == Service.DYNAMODB;
    return Transport.send(
            request(
                    "POST",
                    access.endpoints().of(service, access.region()),
                    new Signature(service.id(), access.region()))
                .header("Content-Type", "application/x-amz-json-" + (tables ? "1.0" : "1.1"))
                .header("X-Amz-Target", (tables ? "DynamoDB_20120810." : "TrentService.") + action)
                .body(Document.json(request)))
        .document();
  }

  Exchange request(String method, HttpUrl url, Signature signature) {
    return access.transport().signed(method, url, signature, keys);
  }

  AwsAccess access() {
    return access;
  }
}
