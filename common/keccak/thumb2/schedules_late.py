"""The rounds for a pipeline with late results, and with no FPU. See retune.py."""

INNER = """
d0e >d0e d2o >d2o b21o <C2o b34o <C3o d3o d1e >d1e b31o <A30o d4o d2e b11o b01o >d4o >d2e b41o b33o
t11o t41o a11o a41o >a11o t21o d0o >a41o t01o a21o t31o <d2o a31o <A20o d3e a01o <C0o >a21o >a31o
<A42e d4e d1o >d4e <A14o b04o b44o b24o t24o t34o a24o >a01o x241o <A31e a34o b14o t14o >a34o c34o
a14o t44o t04o a44o a04o <X402e >a14o <A34o >a04o <A01o c01o b03o b43o b13o >a44o t43o <A12o a43o
b23o x434o t33o >x434o t13o a33o a13o t03o >x241o >a13o t23o a03o c33o <X223e a23o b20o >a33o <d4o
<A33e <A44o b30o b40o >a03o <A11o c03o t20o >a23o a20o b10o c20o >a20o t10o c23o t00o <A00o a10o
b00o x103o t30o >x103o a30o >a30o <table t40o rc advance a40o <A04o c30o b42o <d1e u00o a00o <A10e
c00o b02o >a00o <X434o t32o b32o <A03o a32o >a32o c32o <A32e b34e >b34e b22o t22o >c32o a22o <A22o
>a22o c22o >c22o <A21o <d2o t12o b12o b20e t02o t42o a12o a42o a02o <A01e c02o x402o >x402o <d0e
>a12o <A02o >c02o b21e >a42o <A00e <X110e >a02o b13e <A13o b10e b00e <A04e t00e >b13e <X241o b42e
b31e <d4e u00e b41e <A44e t40e b40e a00e a40e <A33o >a00e b30e t30e t20e a30e t10e a20e a10e <A41e
t21e b11e a21e >a10e x201e >x201e >a21e t11e t01e <A30e a11e b01e x110e <d2e a01e t41e >a30e a41e
>a01e t31e <A21e a31e c00e >a31e b12e <X103o <A34e b02e c30e >a41e <A32o t42e b43e <A43e a42e b32e
t32e x402e t22e a32e >a32e c40e >a42e >x402e b22e >x110e t02e <b34e a02e c32e t12e <d4o a22e <X201e
<A42o a12e b24e <A31o b04e b14e t14e t04e a14e >a14e x124e t44e <d1e >x124e a04e c11e >a04e <A14e
c04e <d2o b44e c02e a44e <X402o t34e c44e >a44e a34e <A23o c34e t24e b03e b33e <X124e a24e >a34e
<b13e b23e t43e t13e a43e a13e >a43e c43e t33e t23e t03e a23e a33e a03e <x201e <a12o x223e <x103o
>x223e c24e c12o >a33e <a14o c13e c14o <a11o c33e c20e <x434o <x402o c11o c43o <a41o c03e c41o
"""

DENSE = """
<A20e <A13o <A10o <A11o s13o s11o <A12o <A14o s12o s14o <A22o <A42e <A32o <A21e <A33o s21e <A41e
<A22e <A40e <A43e <A44e <A23o s41e s44e <A33e s40e s22e <A32e <A30e s42e <A31o <A34e <A14e s30e
<A24o s32e s33e <A04e s24o <A00e <A01e s00e s01e s32o <A12e s33o <A11e <A21o s14e s22o <A34o s11e
<A20o <A10e s21o <A03e s20o s34o <A31e d3o s10e <A02e <A30o s03e d0e s02e d1e s31e <A13e r0e b21o
s13e >r0e >d3o b31o s30o b01o d4o d2e >d2e >d1e b34o <A41o t11o b11o >d4o a11o <A23e >a11o t01o s23e
b33o >b33o <A24e t41o b41o s24e a41o t31o a01o a31o <A02o t21o >a41o <A03o <A40o a21o <A42o s03o
<A43o s42o <A44o s43o d2o <A04o >a01o >d2o s44o <A00o s04o s00o s41o <A01o d3e <A20o s01o b04o >a31o
<A14o d1o d4e d0o b44o <A42e <A40e b24o >d1o r0o >d4e t24o b13o a24o b03o x241o >a21o t34o <A31e
a34o t14o b14o a14o >x241o c34o >a34o t04o t44o >a14o a04o <d3o <A34o t43o c01o a44o b43o <A11o
>a04o t33o a43o <b33o x434o >a44o >x434o <A12o <d1o a33o b23o t23o t13o b10o c33o >a33o a13o t03o
<A33e <d2e a03o b30o c03o <A22e >a13o b20o t10o a23o a10o <A00o x103o b00o t00o >a23o >x103o >a03o
a00o <d4o <A44o c00o >a00o b40o t30o t40o a30o t20o a40o <A04o <A43o a20o >a20o c20o <A11e b32o c23o
<A10e b42o >a30o t22o c30o <d1e <A32e b10e b02o b22o t32o a22o a32o t12o c22o >a32o c32o >c22o >a22o
<d2o <A21o >c32o <A03o b12o t42o b34e t02o a42o a02o <d4e <A00e >a42o >b34e a12o >a12o c02o <r0e
<A22o b00e x402o b20e <A24o <A33o >a02o >c02o <A44e >x402o <A01e t00e b41e u00e <d3o b13e b40e >b13e
<A04e b30e a00e t30e t40e a30e >a00e t20e a40e >a30e t10e <A34e b42e <d1o a10e <A30e a20e b43e b01e
<A13o <A02o >a10e b21e >b43e b31e t21e t31e a21e >a21e x201e <A41e a31e b11e >a31e t11e t01e c30e
a11e <A43e x110e t41e <A21e a41e <A10o >a41e b32e <d2e >x201e b12e b02e t32e t42e a01e a42e a32e
>a42e x402e <A32o >x402e <d3o >a32e c32e b22e t22e >a01e a22e t12e <b34e t02e a12e <a00e a02e c40e
>a22e <d4o <A40o <A31o c00e <A42o >x110e b24e b03e b14e t14e <A20e a14e >a14e x124e >x124e c11e t04e
b04e a04e >a04e t44e <A14e <d1e c04e b44e t34e a44e <b43e a34e t24e c44e >a34e <A12e >a44e a24e <d2o
<A23o c34e <b13e b23e t43e b33e t33e t03e a33e a43e t23e c43e >a43e >a33e a03e <a14o a23e t13e <a12o
<x103o c33e c12o <a11o c14o <x434o <a22e a13e <x402o x223e c11o c43o >x223e c02e <x201e c24e <a41o
c03e c41o c13e c20e
"""

SPARSE = """
>A13o <A10o <A00e <A10e <A20o s13o d0e <A30o d1e <A30e <A00o >A04o r0e s00o t11o d4o a11o d3o >d3o
b01o d2o d2e >a11o b04o t01o >d4o >d2e d0o >r0e a01o t41o t31o a41o >A40o >a41o <A20e d4e d1o a31o
d3e >a31o t21o >d1e t24o a21o r0o a24o >a21o x241o >d4e >a01o t34o b03o a34o t14o t04o c34o >a34o
t44o a04o <d3o c01o a14o >a14o t43o a44o >a04o t03o a43o a03o t33o x434o c03o >x434o t13o >a44o a13o
>a03o a33o >a33o c33o >a13o t10o <A00o a10o <d4o x103o b00o t23o >x103o t20o >x241o a20o a23o t00o
>a23o c20o t40o >a20o a00o >a00o <A04o c00o t30o <A10e a30o b42o c30o c23o <d1e >a30o b02o t32o a40o
a32o >a32o c32o >c32o t02o t22o a02o t42o t12o >r0o a42o >a02o t00e a12o c02o a22o <A00e >c02o >a42o
>a12o c22o x402o <d4e >c22o <A10o <r0e b02e <d3o >a22o t10e b00e >x402o t30e a10e a30e t40e >a30e
u00e <A13o t20e b31e t21e a20e a21e >a21e a40e a00e x201e t11e >a00e >x201e <A30e t01e b01e a01e
>a10e a11e <A20e x110e t31e c00e >a01e t41e <d2e a31e >a31e t42e a41e >a41e c30e a42e t32e x402e
b04e >a42e a32e <d3o t22e >x110e t12e c40e a12e >x402e <d4o t02e a22e >a32e a02e >a22e <r0o c32e
t14e t04e a14e >a14e x124e >x124e a04e <d1e t44e c11e a44e t34e >a44e a34e t24e <A40o a24e >a34e
c34e b03e t33e c04e <r0e >a04e t43e c44e a43e t23e a33e >a33e t13e >a43e t03e a13e <x103o c33e <a12o
c43e <x434o c12o <x402o a03e <a14o a23e <a11o c14o <a22e c11o c02e x223e <a41o c43o >x223e <x201e
c41o c24e c03e c20e c13e
"""

LAST = """
>A02e d0e >A03e d2o <A33o <A22o >A24e <C2o >d2o d3o >A13e >d3o b20e d1e <A10e >d1e b30e r20e <A00e
b02o >d0e <X110e <state b00e b10e t10e r10e a10e >b02o >a10e <C0o t00e a00e >a00e <A44e d4e t40e
b40e t30e a40e a30e >a40e d3e t20e >a30e <A00o a20e d1o <C3o d0o <A11o d4o <A33e d2e b10o b33o
<X223e >b33o b20o b30o <A44o >a20e r20o b00o t10o b40o a10o >a10o t00o t40o u00o a00o >a00o a40o
t30o t20o >a40o <lanes a20o >a20o a30o >a30o exit5 >d1o <A41e b11o >d4o <A13o <A30e <A21o b11e <A02o
b01e >d0o <d2o >b40o b12o r11e <X241o r01e b21e b41e b31e t41e t21e a41e r21e t11e >a41e a11e t01e
a01e <A24e a21e <d0e >a21e <A02e t31e >a01e >a11e a31e r11o >a31e <A30o <A13e b21o <d3o r21o b01o
t01o r01o a01o >a01o <d1e b41o b31o t31o t41o a41o t21o >a41o <lanes a21o a31o >a31o t11o >a21o a11o
>a11o exit10 r12o <A21e <X103o b12e <A04e r12e <A32o b02e <A43e b42e r02e t42e a42e b22e b32e r22e
>a42e t32e t12e t22e a32e <b40o >a32e <A32e a12e >a12e a22e b22o <X434o t02e b32o <A01e a02e b13e
>a22e >a02e r22o t12o <d0o a12o <A04o <b02o b42o t42o t02o a42o >a42o t22o a02o >a02o <A01o a22o
t32o <A42e <A14e b13o <d1e >a22o b44e a32o <X402e <d1o <X124e b24o >b44e <d4o b23e <A12o >a12o <A42o
b03o b24e b23o r23e <X402o >a32o b03e r23o r03o r13e t03e r03e a03e r13o t03o a03o >a03e >a03o
exit16 <A34e <d2o b43e t43e a43e >a43e <A23o r24e b33e t33e t23e a33e a23e >a23e >a33e <X201e t13e
b04e <lanes <d3o a13e <A31e <A31o b14o <A20o b14e b04o r24o <A34o >a13e r14o b43o t43o a43o >a43o
r04o r04e r14e t33o <b33o t04e a04e t23o >a04e t13o a23o >a23o a33o t04o a13o a04o >a04o >a13o >a33o
exit21 t44o <d0e <A03e <d0o b34o <A03o <b44e <d1o <A14o b34e t34e b44o a34e a44o t24o >a44o >a34e
t14e t14o t34o a24o t24e a14o a34o a24e >a24e t44e a14e >a14e >a14o a44e >a44e >a34o >a24o
"""
