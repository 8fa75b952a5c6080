package dev.loam.cloud.aws;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Xml;
import dev.loam.net.Document;
import dev.loam.net.NetworkException;
import dev.loam.net.http.HttpReply;
import java.io.IOException;

/** A service's refusal. Its cause is a {@link NetworkException} with the status. */
public final class AwsException extends IOException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;

  private AwsException(NetworkException failure, String code) {
    super(failure.getMessage(), failure);
    status = failure.status();
    this.code = code;
  }

  /** Reads whichever of AWS's three forms of error the reply has. */
  static AwsException of(HttpReply reply) {
    String code;
    String message;
    if (reply.text().stripLeading().startsWith("<")) {
      Xml error = xml(reply);
      code = error.text("Code");
      message = error.text("Message");
    } else {
      Document error = GrantAnswers.lenient(reply);
      code = error.text("__type").replaceFirst(".*#", "");
      message = error.text("message") + error.text("Message") + error.text("error_description");
    }
    if (code.isEmpty()) {
      code = reply.header("X-Amzn-ErrorType").replaceFirst(":.*", "");
    }
    String region = reply.header("X-Amz-Bucket-Region");
    return new AwsException(
        reply.failure(
            (code.isEmpty() ? "" : ": " + code)
                + (message.isEmpty() ? "" : ": " + message.replaceFirst("\\.$", ""))
                + (reply.status() / 100 == 3 && !region.isEmpty()
                    ? ". The bucket's \"region\" is " + region
                    : "")),
        code);
  }

  private static Xml xml(HttpReply reply) {
    try {
      Xml root = Xml.of(reply);
      return root.name().equals("Error") ? root : root.get("Error");
    } catch (IOException aPageOfSomeProxy) {
      return Xml.EMPTY;
    }
  }

  public int status() {
    return status;
  }

  /** Such as {@code NoSuchKey}. It is empty if the answer had none. */
  public String code() {
    return code;
  }
}
