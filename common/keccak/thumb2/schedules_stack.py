"""The rounds for the pipeline of the M3 and M4, with no FPU. See retune.py."""

INNER = """
d0e b21o d2o >d0e b34o <C2o >d2o d3o d1e >d1e b31o <C3o >d3o d4o d2e b11o b33o b41o >d4o d0o <A20o
>d2e t11o a11o b04o <A30o >a11o t01o b01o t41o a41o d3e a01o t31o a31o t21o a21o <A34o <C0o >a41o
d1o d4e <A14o <A42e >a21o b44o >a31o b43o b24o t34o a34o >a34o c34o t24o a24o x241o <A31e >a01o b14o
t14o a14o >a14o t04o t44o a04o >a04o a44o <A01o <X402e >a44o b13o b03o t33o a33o >a33o c01o t43o
c33o a43o x434o t23o <A12o >x241o b23o t03o a03o c03o t13o a23o <X223e >x434o b20o a13o <d4o <A44o
>a13o b40o <A11o <A33e >a03o b10o b30o >a23o t10o a10o x103o t20o a20o >x103o t00o c20o c23o <table
<A00o >a20o b00o t30o a30o rc u00o t40o a00o advance a40o <X434o >a30o b32o c30o <A10e <A04o <d1e
>a00o b42o c00o b02o t32o a32o <A32e >a32o c32o t22o b22o a22o c22o >a22o >c22o t12o <d2o <A21o
>c32o b12o t42o a42o >a42o a12o >a12o t02o a02o c02o x402o <X110e <A13o >c02o b31e <d3o <d0e <A22o
>a02o b10e b20e <A00e <A44e <A33o >x402o t00e b00e u00e b30e b40e t40e a00e t10e a10e a40e t20e a20e
t30e a30e <A43e <A41e <X241o >a10e b32e b11e <A02o >a00e b21e b41e t21e a21e >a21e x201e <A30e >a30e
>x201e t01e t11e a11e x110e b01e a01e c00e t41e t31e a41e <A01e <X103o >a01e b13e b02e a31e <A21e
<A03o >b13e b34e <d2e <A04e >a31e b12e b42e c30e <A31o <d3o <A32o >a41e b14e b22e t42e a42e x402e
>a42e t22e t32e a32e c32e >a32e a22e t02e t12e <X201e >x402e a12e b04e a02e c40e <A42o <A34e <d4o
>x110e b24e t14e b43e a14e <d1e >a14e x124e <A14e >x124e c11e t44e t04e a04e b44e t34e a44e a34e
>a34e c44e t24e <d2o >a04e a24e c04e c34e <X402o <A23o >a44e b03e t33e b33e a33e <b13e <X124e >a33e
c33e t43e a43e b23e t13e t23e a13e a23e c02e t03e a03e <x103o <a14o <a12o >a43e c43e x223e c12o c13e
<x201e <a11o >x223e c24e c20e c03e c14o c11o <x402o <a41o <x434o c43o c41o
"""

DENSE = """
<A01e <A32e <A30e <A13o <A12o <A10o <A43e <A41e <A11o <A31o <A34e <A04e <A44e s30e s13o s43e s44e
s11o s12o s32e <A33e <A14o <A20o <A22o <A31e <A42e <A40e s33e s31e s40e s14o d2o s42e d0e r0e s01e
<A32o <A00e <A23o <A24o <A21o >d2o s24o s00e s31o <A33o >s31e s22o s33o s21o <A02e <A03e <A14e <A12e
<A11e <A10e >r0e s14e s11e s10e s20o d3o b21o s03e b34o >b34o s02e d1e <A21e <A34o <A20e <A30o <A22e
>d1e b04o s21e s22e s34o <A23e <A24e <A13e >d3o s30o s13e s24e s23e b43o b31o d2e b01o b41o <A42o
>d2e b33o d4o <A43o <A40o >b33o s42o <A44o <A41o >d4o s43o s44o s41o b11o d0o t21o t41o t31o a31o
a41o t11o t01o a11o >a11o a21o <A03o <A02o >a41o s02o r0o <A04o <A01o <A00o >a31o s04o s00o a01o d3e
s01o d1o <s31e <A14o <A42e >d1o d4e <b34o >a01o >a21o b44o t24o b24o a24o x241o t34o a34o >a34o c34o
t14o <A31e >d3e b14o t04o b13o a14o >a14o t44o a44o <A40e <b33o >d4e a04o b03o t43o a43o t23o >a44o
x434o <A12o >a04o c01o t33o <d1o >x434o a33o b23o a23o <A11o >a33o t13o t03o a03o a13o >a03o b10o
c33o <A22e <A33e <A00o <d2e >a13o c03o b20o b30o b00o t10o a10o x103o <A44o <d4o >a23o b40o >x103o
t00o a00o t40o a40o c00o t30o >x241o t20o a20o c20o c23o <A43o >a20o a30o c30o b32o <A11e <A10e <d1e
<A04o >a00o b02o b42o t32o a32o >a30o b10e <A21o <A32e >a32o c32o b22o <d2o >c32o t12o t22o b12o
a12o >a12o t42o t02o a22o a02o >a02o a42o <A00e <A30e <r0e >a22o b00e x402o c02o <A22o >a42o >x402o
c22o <A33o <d3o <A44e >c02o b01e b20e <d4e <d1o <A13o >c22o b30e t10e b40e t00e a10e t40e b31e u00e
a40e t20e a20e <A24o >a10e b41e t30e a00e <A02o <A41e >a00e a30e b21e t11e b11e a11e x110e t01e a01e
>a01e c00e t41e >c00e >a30e t21e t31e a21e >a21e x201e <A31o >x110e a31e <A43e <A04e <A03o >x201e
b34e <A01e <A21e <r0e >a31e c30e b13e b32e b42e <A10o >b13e a41e <d1o <A32o <d2e <d3o >a41e b22e
b02e b12e t42e a42e x402e b14e t22e >a42e t32e t12e a32e t02e a02e c40e a12e a22e c32e <A20e >a32e
b04e <A14e <d4o <d1e <A42o >x402e b24e b44e t14e a14e x124e >a14e t44e t04e a04e t34e a44e t24e a34e
a24e <A40o <A12e >a44e c44e >a34e b23e b03e c34e <A34e <A23o <d2o <d3e <b13e >a04e b33e t13e b43e
t33e a13e a33e t23e c33e a23e t03e t43e a03e a43e <x103o <a12o >a33e x223e c43e c12o <x110e <a14o
>x124e c14o <c00e >x223e c04e c02e c11e <x201e <a11o >a43e c24e c20e c11o <x402o <a41o <x434o c43o
c03e c13e c41o
"""

SPARSE = """
<A00e <A30e <A30o <A10e <A10o <A20o >A04o d2e <A00o >A13o d4o s00o d3o s13o d1e d2o b04o d0e >d4o
r0e >d2o >r0e t11o b01o d0o a11o >a11o t41o >d1e t01o a41o >a41o t31o d4e >A40o a01o a31o <A20e
>a31o >d2e t21o a21o r0o >d4e d3e d1o t34o a34o >a34o >a21o b03o c34o t14o t24o a24o t04o a14o x241o
t33o >a14o a33o >a01o c33o t10o a04o c01o t44o >a04o t03o >x241o a03o a44o t43o a10o >a33o t13o c03o
a13o >a03o x103o <d4o >x103o a43o t20o x434o a20o >a20o c20o <A00o >a44o b00o t00o a00o t23o >x434o
a23o c23o >a23o c00o <A04o >a00o b42o t22o a22o c22o >c22o t30o <d2o >a22o a30o <d1e >a13o c30o
<A10e >a30o t12o t40o a12o >a12o b02o t42o a42o t32o a32o a40o t02o a02o <A13o >a32o >a02o c02o b31e
c32o >c02o t21e a21e <A30e <d4e >a42o x402o t20e b01e a20e >c32o x201e t01e >x201e t10e a10e a01e
>x402o t31e a31e t11e t41e >a21e a11e <A10o >a31e a41e >a01e x110e b02e >a10e t00e <A20e <A00e <r0e
>a41e b00e u00e t40e a00e t30e >a00e >x110e c00e a30e <d2e >a30e c30e t42e a42e b04e >a42e a40e
x402e c40e t02e >x402e t32e a02e t12e a12e a32e c32e t22e <d4o >a32e t14e a14e >a14e x124e >x124e
a22e t04e c11e a04e <d1e >a04e t44e a44e t34e c04e a34e c34e >a34e c44e t24e a24e <A40o <d2o >a44e
b03e t33e c02e t03e a03e t43e a43e a33e t23e t13e c33e >a43e a23e c03e a13e c43e <a14o <x103o <a12o
>a33e c13e x223e c12o c14o <a11o <a41o <x201e >x223e c11o c24e c20e <x434o <x402o c43o c41o
"""

LAST = """
<C2o >A02e >A41o d0e >A03e >A13e >A24e d1e <A10e >d1e d3o b02o <A33o <A00e <A22o >b02o d2o <X110e
>d3o b30e b10e b20e r20e >d2o t10e r10e b00e <state <C0o >d0e a10e <A44e >a10e d4e b40e t40e a40e
>a40e t00e t20e a00e a20e >a20e t30e <A44o <X223e <C3o >a00e d1o d2e b33o a30e d4o <A11o <A33e >a30e
b20o d3e b10o r20o b30o t10o d0o b40o t00o a10o >a10o t20o a20o <lanes >a20o u00o <A00o >b33o b00o
t40o t30o a30o a40o >a40o >a30o a00o >a00o exit5 <A13o <d2o <X241o <A30e <A21o >d1o b12o b31e <A02o
<A41e >d0o b01e b41e b11e >b12o r01e b21e r21e t11e t31e a31e >a31e t21e >d4o r11e a11e a21e t01e
a01e t41e <A13e >a01e >a11e a41e <A41o <A24e <d1e >a21e b41o b11o b31o <d3o <A30o >a41e b01o r11o
r01o t31o a31o <A02e >a31o t41o a41o >a41o t21o <d0e b21o r21o t11o a21o a11o t01o a01o >a21o >a01o
>a11o exit10 <X103o <X434o <A32o <A21e b12e b32o b22e r22e b02e r12e t02e r02e a02e <A04e <b12o
>b12e b42e t42e <A43e >a02e a42e b32e t32e t12e a12e >a12e t22e a22e <A01o <A32e <b02o >a22e a32e
<d0o >a32e b22o b13o r12o r22o <A01e <A04o >a42e t02o b42o t42o a02o a42o >a02o t22o t32o t12o a22o
<X402e >a22o a32o a12o b13e r13e <A12o <A14e <d1e <A42e >a42o b44e b24o <X124e <d4o <A42o >a32o b24e
<d1o <X402o >a12o b23e b23o r23o b03e b03o r03o r23e t03e r03e a03e >a03e r13o t03o a03o >a03o
exit16 <A34e <A31e r24e t43e b43e a43e b14o >a43e t33e <A23o <d2o b33e t23e a33e t13e a13e a23e
>a23e t43o <A34o <A20o >a33e r14o b04o <d3o <b33o >a13e r04o b43o a43o t23o a23o t33o t13o >a23o
>a43o a13o <b12e <lanes <A31o <X201e >a13o r24o b14e a33o b04e r04e t04o a04o r14e >a04o >a33o t04e
a04e >a04e exit21 t44e a44e <A03e <d0e <A14o <d1o <A03o >a44e b34o t34e b44o t14o t24o a24o a14o
<d0o >a14o b34e t34o t24e a24e >a24e t14e t44o a14e >a24o a44o a34e >a34e a34o >a34o >a14e >a44o
"""
