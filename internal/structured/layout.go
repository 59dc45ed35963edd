package structured

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"irls/internal/affine"
	"irls/internal/ir"
)

// notations lists the ops whose loops are fixed. Each gives a letter to each loop, outermost
// first, and then the subscripts of each operand, with "." for a scalar.
//
// A loop that the output lacks is a reduction. A capital letter runs over a window: where the
// first operand says h and H is a loop too, it is read at h * stride + H * dilation.
var notations = []struct {
	notation string
	takes    options
	ops      string
}{
	{"ij: . . . ij", 0, "fill_rng_2d"},

	{"k: k k .", 0, "dot"},
	{"mk: mk k m", 0, "matvec"},
	{"nk: k kn n", 0, "vecmat"},
	{"mnk: mk kn mn", ownMaps, "matmul"},
	{"mnk: mk kn . . mn", 0, "quantized_matmul"},
	{"mnkpqr: mkpr nkqr mnpq", 0, "mmt4d"},
	{"bmk: bmk bk bm", 0, "batch_matvec"},
	{"bnk: bk bkn bn", 0, "batch_vecmat"},
	{"bmnk: bmk bkn bmn", ownMaps, "batch_matmul"},
	{"bmnk: bmk bkn mn", ownMaps, "batch_reduce_matmul"},
	{"bmnk: bmk bkn . . bmn", 0, "quantized_batch_matmul"},
	{"bmnkpqr: bmkpr bnkqr bmnpq", 0, "batch_mmt4d"},

	{"wW: w W w", 0, "conv_1d"},
	{"hwHW: hw HW hw", 0, "conv_2d"},
	{"dhwDHW: dhw DHW dhw", 0, "conv_3d"},

	{"nwfWc: nwc Wcf nwf", steps, "conv_1d_nwc_wcf"},
	{"nfwcW: ncw fcW nfw", steps, "conv_1d_ncw_fcw"},
	{"nhwfHWc: nhwc HWcf nhwf", steps, "conv_2d_nhwc_hwcf"},
	{"nhwfHWc: nhwc HWcf . . nhwf", steps, "conv_2d_nhwc_hwcf_q"},
	{"nhwfHWc: nhwc fHWc nhwf", steps, "conv_2d_nhwc_fhwc"},
	{"nhwfHWc: nhwc fHWc . . nhwf", steps, "conv_2d_nhwc_fhwc_q"},
	{"nfhwcHW: nchw fcHW nfhw", steps, "conv_2d_nchw_fchw"},
	{"nfhwcHW: nchw fcHW . . nfhw", steps, "conv_2d_nchw_fchw_q"},
	{"ngfhwcHW: ngchw fgcHW ngfhw", steps, "conv_2d_ngchw_fgchw"},
	{"ngfhwcHW: ngchw gfcHW ngfhw", steps, "conv_2d_ngchw_gfchw"},
	{"ngfhwcHW: ngchw gfcHW . . ngfhw", steps, "conv_2d_ngchw_gfchw_q"},
	{"nhwgfHWc: nhwgc gfHWc nhwgf", steps, "conv_2d_nhwgc_gfhwc"},
	{"nhwgfHWc: nhwgc gfHWc . . nhwgf", steps, "conv_2d_nhwgc_gfhwc_q"},
	{"ndhwfDHWc: ndhwc DHWcf ndhwf", steps, "conv_3d_ndhwc_dhwcf"},
	{"ndhwfDHWc: ndhwc DHWcf . . ndhwf", steps, "conv_3d_ndhwc_dhwcf_q"},
	{"nfdhwcDHW: ncdhw fcDHW nfdhw", steps, "conv_3d_ncdhw_fcdhw"},

	{"nwcW: nwc Wc nwc", steps, "depthwise_conv_1d_nwc_wc"},
	{"nwcW: ncw cW ncw", steps, "depthwise_conv_1d_ncw_cw"},
	{"nwcmW: nwc Wcm nwcm", steps, "depthwise_conv_1d_nwc_wcm"},
	{"nhwcHW: nhwc HWc nhwc", steps, "depthwise_conv_2d_nhwc_hwc"},
	{"nhwcHW: nhwc HWc . . nhwc", steps, "depthwise_conv_2d_nhwc_hwc_q"},
	{"nhwcHW: nchw cHW nchw", steps, "depthwise_conv_2d_nchw_chw"},
	{"nhwcmHW: nhwc HWcm nhwcm", steps, "depthwise_conv_2d_nhwc_hwcm"},
	{"nhwcmHW: nhwc HWcm . . nhwcm", steps, "depthwise_conv_2d_nhwc_hwcm_q"},
	{"ndhwDHWc: ndhwc DHWc ndhwc", steps, "depthwise_conv_3d_ndhwc_dhwc"},
	{"ndhwDHWc: ncdhw cDHW ncdhw", steps, "depthwise_conv_3d_ncdhw_cdhw"},
	{"ndhwmDHWc: ndhwc DHWcm ndhwcm", steps, "depthwise_conv_3d_ndhwc_dhwcm"},

	{"nwcW: nwc W nwc", steps, "pooling_nwc_sum pooling_nwc_max pooling_nwc_min pooling_nwc_max_unsigned pooling_nwc_min_unsigned"},
	{"ncwW: ncw W ncw", steps, "pooling_ncw_sum pooling_ncw_max"},
	{"nhwcHW: nhwc HW nhwc", steps, "pooling_nhwc_sum pooling_nhwc_max pooling_nhwc_min pooling_nhwc_max_unsigned pooling_nhwc_min_unsigned"},
	{"nchwHW: nchw HW nchw", steps, "pooling_nchw_sum pooling_nchw_max"},
	{"ndhwcDHW: ndhwc DHW ndhwc", steps, "pooling_ndhwc_sum pooling_ndhwc_max pooling_ndhwc_min"},
}

// options says which attributes can change an op's maps.
type options uint8

const (
	ownMaps options = iota + 1 // indexing_maps
	steps                      // strides and dilations
)

// layout is a notation that has been read.
type layout struct {
	takes   options
	reduces []bool
	maps    []*affine.Map // with the windows left out
	windows []window
}

// window adds a loop to one subscript of the first operand.
type window struct{ subscript, loop int }

var layouts = sync.OnceValue(func() map[string]*layout {
	byName := map[string]*layout{}
	for _, entry := range notations {
		l := newLayout(entry.notation, entry.takes)
		for name := range strings.FieldsSeq(entry.ops) {
			byName["linalg."+name] = l
		}
	}
	return byName
})

func newLayout(notation string, takes options) *layout {
	loops, rest, _ := strings.Cut(notation, ":")
	operands, l := strings.Fields(rest), &layout{takes: takes}
	for _, loop := range loops {
		l.reduces = append(l.reduces, !strings.ContainsRune(operands[len(operands)-1], loop))
	}
	for _, subscripts := range operands {
		var positions []int
		for _, loop := range strings.Trim(subscripts, ".") {
			positions = append(positions, strings.IndexRune(loops, loop))
		}
		l.maps = append(l.maps, affine.Projection(len(loops), positions...))
	}
	for subscript, letter := range strings.Trim(operands[0], ".") {
		if loop := strings.IndexRune(loops, unicode.ToUpper(letter)); loop >= 0 {
			l.windows = append(l.windows, window{subscript, loop})
		}
	}
	return l
}

func (l *layout) mapsOf(s *ir.Stmt) []*affine.Map {
	if l.takes == ownMaps && s.Attr("indexing_maps") != nil {
		return explicitMaps(s)
	}
	if l.windows == nil {
		return l.maps
	}
	var strides, dilations []int64
	if l.takes == steps {
		strides, dilations = s.Ints("strides"), s.Ints("dilations")
	}
	image := &affine.Map{Dims: l.maps[0].Dims, Results: slices.Clone(l.maps[0].Results)}
	for i, w := range l.windows {
		start := image.Results[w.subscript].Times(stepAt(strides, i))
		image.Results[w.subscript] = start.Plus(affine.NewDim(w.loop).Times(stepAt(dilations, i)))
	}
	return append([]*affine.Map{image}, l.maps[1:]...)
}

func stepAt(steps []int64, i int) int64 {
	if i < len(steps) {
		return steps[i]
	}
	return 1
}
