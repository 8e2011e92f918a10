"""The rounds for the M4's pipeline, with s0-s15 as scratch. See retune.py."""

INNER = """
d0e b34o >d0e b21o <C2o d3o d1e b31o >>d1e <C3o d4o d2o >d4o b11o t11o a11o >>d2o d2e >d2e b41o
>>a11o d0o t21o a21o b33o t01o <A30o >a21o b01o t41o a41o >>a41o d3e t31o <A20o b04o a31o a01o <C0o
>a31o <A14o d4e d1o b44o t34o a34o t24o >a34o c34o <A42e b24o t14o a24o x241o <A31e >x241o b14o a14o
>>a14o t04o a04o t44o >a04o >a01o a44o c01o <A01o <A34o <X402e >a44o b43o b03o b13o t43o a43o x434o
t23o t33o a33o >>x434o <A12o c33o b23o a23o >>a33o t03o a03o <X223e b20o t13o a13o <d4o <A44o >a13o
b40o c03o <A33e >a03o b30o t20o >a23o a20o >>a20o c20o c23o <A11o b10o t10o a10o x103o <table >x103o
t00o rc advance <A00o b00o t40o u00o a00o c00o t30o a40o a30o c30o <X434o >>a00o b32o <A04o <A10e
>a30o <d1e b42o b02o t32o a32o c32o >>c32o <A32e >a32o b22o t22o a22o c22o >>c22o <A21o >a22o <d2o
b12o t12o a12o >>a12o t02o t42o a42o a02o <A22o >a42o x402o c02o b20e <A13o <X241o >x402o b31e b41e
<d0e <A44e <X110e >a02o b10e t00e <A00e >c02o <A33o b00e u00e b30e a00e b40e t10e a10e t40e t30e
a30e a40e t20e <A02o >a00e a20e t21e b21e a21e x201e >a21e >>x201e <A41e <A03o >a10e b34e b11e t11e
a11e x110e t01e <A30e >a30e b01e t41e a01e t31e a41e c00e a31e c30e <A43e b32e <A34e >a01e b43e
<X103o <d2e >a31e b02e <A01e <A21e >a41e b12e <A04e b42e b13e t42e a42e >>a42e x402e <A32o >x402e
c40e b22e t32e a32e t22e a22e t12e t02e a02e <A31o >a32e c32e b14e a12e <A42o <d4o >x110e b24e t14e
a14e >a14e x124e c11e <A14e >x124e <X201e b04e <d1e b44e t44e a44e t04e a04e t34e a34e t24e >>a04e
c04e <X402o >a44e b03e c44e a24e c34e <X124e <A23o >a34e <d2o b33e b23e t43e a43e t33e >>a43e c43e
t03e a03e t13e a33e t23e a13e a23e <x103o <x402o >a33e <a12o c33e c12o <x434o <a14o c14o x223e
>>x223e c24e c43o c02e <a11o c11o c03e c13e <a41o c41o <x201e c20e
"""

DENSE = """
<A41e <A43o <A43e <A42o <A40o <A11o <A13o <A24o <A23o <A44e <A10o <A22o <A01e s13o s41e s42o s43o
s11o s24o s22o <A04e <A21o <A20o <A44o <A12o <A14e <A12e s12o s44e s04e s21o s20o s14e s44o <A03e
<A11e <A00e <A14o <A42e <A40e <A10e s11e s00e s40e s14o s42e s10e <A32o <A34o <A33o <A02e <A31o
<A30o s32o s33o s34o d0e s30o d3o b01o s02e s03e d1e >>d1e d4o >>d3o <A13e <A41o >d4o s13e b11o r0e
s41o d0o b21o b34o b31o d2e <A30e <A34e >d0o s30e <A21e <A32e <A33e >r0e t11o a11o s32e s33e <A22e
<A20e >d2e s21e >>a11o s22e t01o a01o <A24e <A23e >a01o s23e s24e d3e b41o t21o b33o a21o t41o a41o
t31o <A04o <A03o <A02o >a41o a31o s02o s04o <A31e <A00o <A14o <A20o >a21o s31e s00o d2o b04o >>d2o
b14o <A42e <A01o >a31o s01o d4e b24o d1o b44o t24o a24o x241o t14o t04o a14o >>a14o a04o t44o t34o
a34o c34o <d0o >a34o >>d4e <A34o <A40e >x241o r0o a44o b03o <d3o b13o b43o t43o a43o >a44o t33o a33o
x434o <A12o >a04o t23o b23o t13o >>x434o t03o a03o a23o c33o <d2e <A22e >a03o a13o >>a33o <A11o
<a01o >a13o b10o b20o c01o c03o <A00o <A33e >d1o b30o t10o a10o b00o x103o t00o a00o >>a00o >x103o
t40o c00o <d4o <A44o >a23o b40o t30o a30o a40o t20o a20o c20o >>a20o <A04o <A32e <A43o >a30o b32o
c23o b42o b22o t22o a22o <A10e >a22o c22o c30o <d1e <d2o b02o >>c22o t32o a32o c32o >>c32o <A21o
>a32o t12o b12o t42o a42o t02o x402o a12o <A33o >x402o a02o <A11e <A24o <r0e >a02o c02o b41e <d3o
b30e <A13o >a42o b31e >>a12o b10e <A44e <A22o <A00e >c02o b20e t21e b00e <d4e b40e t20e t10e a20e
a10e t00e t40e a40e t30e a30e u00e <A34e <A02o >a30e b21e a21e x201e b43e >>x201e <A30e >a21e b01e
t11e t31e a31e >>b43e <d2e <A41e >a31e b11e a11e t01e a01e t41e a41e c30e >a01e x110e a00e <A43e
>a10e b32e <A04e <A10o <A01e <r0e >a00e b42e b13e >>b13e c00e <d1o <A03o <A21e >a41e b34e b02e t32e
b12e t42e a42e >>a42e a32e x402e <A31o >x402e t22e c32e c40e <A32o >a32e <d3o b22e b14e t12e a12e
t02e a02e a22e <A42o <A20e <d4o >x110e b04e b24e t14e a14e x124e c11e >x124e >>c11e <A14e <A40o
>a14e t04e b03e a04e <d1e c04e c02e b44e t44e t34e a44e t24e >>a04e a34e <A12e <A23o >a44e >a34e
a24e <d2o b23e <b43e c34e b33e <b13e t03e c44e t33e a33e t43e a03e c33e t23e a43e t13e <a12o >>a43e
a23e a13e c43e <a41o <x103o <x402o >a33e x223e c12o <a14o c14o <x434o c43o c03e <a11o <x201e c41o
>>x223e c11o <c11e c13e c24e c20e
"""

SPARSE = """
<A10e <A10o <A00e <A30e <A30o <A20o <A00o >A13o d3o >>d3o s13o d2o b04o >>d2o d2e d0o d0e b01o >>d2e
d4o >>d4o r0e d1e t11o a11o >>a11o t41o a41o t01o a01o t31o t21o >>a41o a31o <A20e >A40o >>d1e s00o
d3e d4e d1o t24o a21o r0o b42o b03o >>d4e a24o >a21o x241o t14o a14o >a01o >>a14o t44o t04o a04o
a44o >a31o t34o a34o c34o >x241o c01o >a04o <d3o >a34o t43o >a44o a43o x434o t03o a03o >>x434o t33o
<d2e t23o a23o c03o >a03o <d4o a33o >a23o b00o c33o >>a33o t00o a00o c00o >>a00o t20o a20o c20o c23o
t10o a10o t13o a13o >>a20o x103o t30o a30o >a13o t22o >x103o a22o >a22o c22o >>c22o <d2o <d1e t40o
>>d3e a40o <A10e >a30o b02o c30o t32o a32o t12o c32o >>c32o >a32o t42o a42o t02o a02o a12o >>a12o
x402o <A13o <A30e <A10o >a42o b31e b01e <d3o >a02o b02e c02o <d4e >x402o t20e t10e t21e a20e a21e
x201e >>x201e <A00e >a21e t01e a01e b00e >c02o a10e t31e a31e >a31e >a10e t41e a41e t11e a11e x110e
t00e t40e a40e u00e <A20e >a01e a00e t30e a30e c00e >a00e t32e c30e >a30e <d2e a32e c32e >a32e t02e
a02e >a41e t42e a42e >>a42e x402e t22e c40e t12e b04e a12e a22e <d4o >x402e t14e a14e x124e >x124e
>a14e c11e <A40o >x110e t04e a04e c04e >>a04e t44e <d1e t34e a34e c34e t24e a24e a44e b03e <d3e
>a44e c44e c02e >a34e t23e a23e t03e t13e a13e t43e a43e t33e c43e a33e a03e >>a43e <a12o <x103o
<x402o >a33e c12o c33e x223e <a14o <x434o c43o c03e >>x223e c14o c24e <x201e <a11o c20e c11o c13e
<a41o c41o
"""

LAST = """
d2o >>A03e >A13e d0e >>d2o <C2o d3o >>d3o <A22o >A41o >A02e <A33o b20e b30e >d0e r20e <A00e <state
<A10e >A24e d1e b00e b02o >>d1e <X110e <A44e <C0o >b02o b10e d4e t10e r10e b40e a10e >a10e t00e a00e
t40e a40e >a40e d1o t20e t30e a30e <A33e <A44o >a00e <C3o d4o d3e a20e <X223e b40o >a20e d2e b33o
b20o d0o >b40o b30o t20o >a30e r20o t10o a20o <A00o b00o >>b33o <lanes >a20o t30o a30o <A11o b10o
t00o u00o a00o >a30o t40o >a00o a40o a10o >a10o >a40o exit5 >>d1o <X241o <A41o <A21o <A02o <A13o
>d0o b21e <A30e <A41e >d4o b01e b31e <d2o b11e r01e b12o r21e b11o b41e t31e a31e r11e t41e a41e
>a41e r11o t21e >a31e a21e t11e a11e t01e >a11e a01e <d0e <A13e <A02e <A24e >a21e b21o b41o r21o
<d1e b31o t11o a11o >a01e t21o a21o >a21o t01o <A30o >a11o <d3o b01o r01o a01o t41o a41o >a01o >a41o
t31o a31o >a31o exit10 <A43e <A42e b24o b32e <X103o <A32o <A21e >b24o b22e b02e b12e r12e r02e r22e
t12e t02e <A04e b42e a12e a02e >a12e r12o t42e t22e a42e a22e <A01e >a42e t32e >a02e a32e b13e <d0o
<A04o <A32e >a22e r13e b42o <A01o <b02o <b40o >a32e <X434o b22o r22o b32o t02o b13o a02o r13o t42o
>a02o t32o t12o a32o t22o a42o a12o >a12o a22o <X402o <X402e <X124e <d4o >a22o b03o <A14e <A42o
>a42o r03o <d1o b24e b03e >a32o <d1e b44e b23e r23e <A12o b23o r23o t03o t03e a03o >a03o r03e a03e
>a03e exit16 <X201e b04e r04e <A34e <A31e b43e t43e b14o t33e a43e <A23o >a43e <d2o b33e t23e a33e
>a33e a23e <A34o >a23e t13e r14o <d3o t43o b43o r24e a13e t33o >a13e <b33o t13o a13o a43o <A20o t23o
a33o >a13o a23o <A31o <lanes <b24o >a23o >a43o b04o >a33o r24o t04o b14e r14e r04o a04o >a04o t04e
a04e >a04e exit21 <d1o <A14o <A03e t34e t44e a44e b44o <d0o <A03o >a44e t44o a44o t34o b34e <d0e
>a44o b34o t14e t24o t24e a34e a24o t14o >a24o a14o a14e >a14e a34o >a34e a24e >a24e >a14o >a34o
"""
