package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The character sets of {@code textencodebase64} and {@code textdecodebase64}, by their IANA names.
 */
final class Charsets {
  /** Java's name for each set, then its IANA name and aliases. */
  private static final String TABLE =
      """
      UTF-8 UTF-8 csUTF8
      UTF-16 UTF-16 csUTF16
      UTF-16BE UTF-16BE csUTF16BE
      UTF-16LE UTF-16LE csUTF16LE
      US-ASCII US-ASCII us csASCII ANSI_X3.4-1968 ANSI_X3.4-1986 ISO646-US ISO_646.irv:1991 iso-ir-6 IBM367 cp367
      ISO-8859-1 ISO-8859-1 ISO_8859-1 ISO_8859-1:1987 latin1 l1 csISOLatin1 iso-ir-100 IBM819 CP819
      ISO-8859-2 ISO-8859-2 ISO_8859-2 ISO_8859-2:1987 latin2 l2 csISOLatin2 iso-ir-101
      ISO-8859-3 ISO-8859-3 ISO_8859-3 ISO_8859-3:1988 latin3 l3 csISOLatin3 iso-ir-109
      ISO-8859-4 ISO-8859-4 ISO_8859-4 ISO_8859-4:1988 latin4 l4 csISOLatin4 iso-ir-110
      ISO-8859-5 ISO-8859-5 ISO_8859-5 ISO_8859-5:1988 cyrillic csISOLatinCyrillic iso-ir-144
      ISO-8859-6 ISO-8859-6 ISO_8859-6 ISO_8859-6:1987 arabic csISOLatinArabic iso-ir-127 ISO-8859-6-E ISO-8859-6-I
      ISO-8859-7 ISO-8859-7 ISO_8859-7 ISO_8859-7:1987 greek greek8 csISOLatinGreek iso-ir-126
      ISO-8859-8 ISO-8859-8 ISO_8859-8 ISO_8859-8:1988 hebrew csISOLatinHebrew iso-ir-138 ISO-8859-8-E ISO-8859-8-I
      ISO-8859-9 ISO-8859-9 ISO_8859-9 ISO_8859-9:1989 latin5 l5 csISOLatin5 iso-ir-148
      ISO-8859-13 ISO-8859-13 csISO885913
      ISO-8859-15 ISO-8859-15 ISO_8859-15 Latin-9 csISO885915
      ISO-8859-16 ISO-8859-16 ISO_8859-16 ISO_8859-16:2001 latin10 l10 csISO885916
      x-windows-874 windows-874 cswindows874
      KOI8-R KOI8-R csKOI8R
      KOI8-U KOI8-U csKOI8U
      x-MacRoman macintosh mac csMacintosh
      IBM437 IBM437 cp437 437
      IBM850 IBM850 cp850 850
      IBM852 IBM852 cp852 852
      IBM855 IBM855 cp855 855
      IBM00858 IBM00858 CP00858
      IBM860 IBM860 cp860 860
      IBM862 IBM862 cp862 862
      IBM863 IBM863 cp863 863
      IBM865 IBM865 cp865 865
      IBM866 IBM866 cp866 866
      windows-31j Shift_JIS MS_Kanji csShiftJIS
      EUC-JP EUC-JP csEUCPkdFmtJapanese
      ISO-2022-JP ISO-2022-JP csISO2022JP
      x-windows-949 EUC-KR csEUCKR
      x-mswin-936 GBK CP936 MS936 windows-936 csGBK
      GB18030 GB18030 csGB18030
      Big5-HKSCS Big5 csBig5
      """;

  private Charsets() {}

  static byte[] encode(String text, String name) {
    Charset charset = find(name);
    if (text.isEmpty() && charset.equals(StandardCharsets.UTF_16)) {
      return new byte[] {(byte) 0xFE, (byte) 0xFF};
    }
    if (!charset.newEncoder().canEncode(text) || hasUnassignedControls(text, charset)) {
      throw refusal(0, "it has characters that the character set lacks");
    }
    return text.getBytes(charset);
  }

  static String decode(byte[] bytes, String name) {
    Charset charset = find(name);
    String text = new String(bytes, charset);
    if (text.indexOf(0xFFFD) >= 0 || hasUnassignedControls(text, charset)) {
      throw refusal(0, "it has bytes that mean nothing in the character set");
    }
    return text;
  }

  /** Terraform leaves 0x80 to 0x9F out of most parts of ISO 8859. */
  private static boolean hasUnassignedControls(String text, Charset charset) {
    return charset.name().matches("ISO-8859-([2-8]|1\\d)")
        && text.chars().anyMatch(unit -> unit >= 0x80 && unit < 0xA0);
  }

  private static Charset find(String given) {
    String name = given.strip();
    if (name.matches("(?i)windows-125[0-8]")) {
      return Charset.forName(name);
    }
    return TABLE
        .lines()
        .map(line -> line.split(" "))
        .filter(names -> Arrays.stream(names).skip(1).anyMatch(name::equalsIgnoreCase))
        .map(names -> Charset.forName(names[0]))
        .findFirst()
        .orElseThrow(() ->
            refusal(
                1,
                "it is not the IANA name of a supported character set, such as UTF-16LE or"
                    + " windows-1252"));
  }
}
