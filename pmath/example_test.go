package pmath_test

import (
	"fmt"

	"github.com/parand-go/parand/pmath"
)

func ExampleLog1p() {
	fmt.Println(pmath.Log1p(1e-20), pmath.Log(1+1e-20))
	// Output: 1e-20 0
}

func ExampleNormalCDF() {
	fmt.Printf("%.6g %.6g\n", pmath.NormalCDF(-10), 1-pmath.NormalCDF(10))
	// Output: 7.61985e-24 0
}
