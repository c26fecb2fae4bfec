package ptx

import (
	"strings"
	"testing"
)

func TestWhatIsFenced(t *testing.T) {
	const start = ".address_size 64\n\tsetp.lt.s32 \t%p1|%p2, %r1, %r2;\n\tsetp.eq.s32 \t%p3, %r1, %r2;\n\tsetp.lt.u32 \t%p4, %r1, %r2;\n"
	for line, want := range map[string]string{
		"\tmax.s32 \t%r3, %r1, %r2;":             "xor.b32 %r3, %r3,",
		"\t@!%p3 min.u16 \t%rs3, %rs1, 7;":       "xor.b16 %rs3, %rs3,",
		"$L__BB0_1: max.s16x2 %r3, %r1, %r2;":    "xor.b32 %r3, %r3,",
		"\t{ .reg .b32 t; shr.s32 t, %r1, 11; }": "xor.b32 t, t, %zero; } }",
		"\tselp.b32 \t%r3, %r1, %r2, %p2;":       "xor.b32 %r3, %r3,",
		"\tmul.lo.s16 \t%rs2, %rs1, -1;":         "xor.b16 %rs2, %rs2,",
		"\tabs.s16 \t%rs2, %rs1;\r":              "xor.b16 %rs2, %rs2,",

		"\tmov.f32 %f1, 0f3F800000;\n\tmul.rn.f32 %f2, %f1, %f1;\n\t@%p1 sub.rn.f32 %f3, %f2, 0f40000000;": "xor.b32 %hidden, %hidden, %f2; @%p1 sub.rn.f32 %f3, %hidden, 0f40000000; }",

		"\tmov.f32 %f1, 0f3F800000;\n\tld.f32 %f2, [%rd1];\n\tadd.rn.f32 %f3, %f1, %f2;": "",
		"\tbfe.u64 \t%rd2, %rd1, 58, 6;":                                                 "",
		"\tbfe.u32 \t%r2, %r1, %r3, 6;":                                                  "",
		"\tselp.b32 \t%r3, %r1, %r2, %p3;":                                               "",
		"\tselp.b32 \t%r3, %r1, %r2, %p4;":                                               "",
		"\tselp.f32 \t%f3, %f1, %f2, %p1;":                                               "",
		"\tshr.u32 \t%r3, %r1, 11;":                                                      "",
		"\tmax.f32 \t%f3, %f1, %f2;":                                                     "",
		"\tmul.wide.s16 \t%r3, %rs1, 3;":                                                 "",
		"\tneg.s32 \t%r3, %r1;":                                                          "",
		"\t// max.s32 %r3, %r1, %r2;\n\tret;":                                            "",
	} {
		got := Fence(start + line + "\n")
		if want == "" && got != start+line+"\n" || !strings.Contains(got, want) || want != "" && !strings.Contains(got, ".visible .const") {
			t.Errorf("%q became %q, want %q in it", line, got, want)
		}
	}
}

func TestAFieldPastTheTopKeepsItsSign(t *testing.T) {
	if got := Fence("\n\tbfe.u64 \t%rd2, %rd1, 63, 6;"); got != "\n\t shr.s64 %rd2, %rd1, 63;  and.b64 %rd2, %rd2, 63;" {
		t.Errorf("it became %q", got)
	}
}

func TestForOldestDriver(t *testing.T) {
	if got := ForOldestDriver("//\n.version 9.2\n\t.pragma \"used_bytes_mask 7\";\n\t.pragma \"nounroll\";"); got != "//\n.version 8.0\n\t\n\t.pragma \"nounroll\";" {
		t.Errorf("it became %q", got)
	}
}
