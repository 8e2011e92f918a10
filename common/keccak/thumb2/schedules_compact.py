"""The round of the compact loop, and the XORs in which the other operand leads. See retune.py."""

INNER = """
d1e b31o^ >d1e d3o d0e <C3o >d0e b34o^ d2o >d3o >d2o d4o d2e b21o >d2e b41o b33o^ t11o b11o^ t01o
>d4o a11o <A30o >a11o b01o a01o t41o^ t21o a21o a41o t31o d0o >a41o a31o^ <A20o <C0o >a21o d4e b04o^
<A42e <C2e >a01o d3e^ >d4e b24o^ d1o <A14o <A31e >a31o t14o b44o b14o a14o >a14o t34o a34o >a34o
t24o^ a24o^ x241o^ t04o c34o a04o c01o^ <A01o >a04o t44o^ b13o a44o <A34o <X402e >x241o b03o b43o^
t43o t33o^ <X223e >a44o a43o x434o <A12o >x434o a33o c33o^ >a33o b23o t13o a13o t23o t03o a03o b20o^
<A11o >a13o c03o^ a23o <A44o <d4o >a03o b10o <A33e >a23o b30o b40o t10o a10o x103o t20o^ a20o c20o^
c23o^ >x103o t00o <rc^ <A00o >a20o u00o b00o t40o^ t30o a30o a00o c00o^ <A10e <d1e >a30o a40o b02o^
<A04o <X434o >a00o b42o t32o b32o a32o c30o <A21o^ >a32o c32o <d2o <A22o >c32o b12o^ t42o b20e a42o
x402o t22o <A32e >x402o b22o >a42o a22o t12o t02o a02o <X110e <A13o >a22o b31e a12o c22o c02o >c22o
>c02o b10e^ <A33o <d3o >a02o b30e^ <d0e <A00e <A04e <A01e >a12o t10e^ a10e b00e^ t00e b13e >a10e
u00e >b13e a00e b42e^ <X241o <d4e <A44e <A02o >a00e b41e^ b40e t30e a30e t40e^ t21e^ a40e^ b21e
t20e^ a20e^ a21e <A03o >a21e x201e b34e^ <A43e >x201e b32e^ <A30e <A41e >a30e t11e b11e b01e t31e
t01e a31e a01e c30e a11e t41e a41e c00e <X103o >a01e b02e t32e^ a32e c32e^ <a10e >a31e x110e <d2e
<A21e <A34e >a32e b43e^ b12e t42e <A31o >a41e a42e <d3o >a42e x402e c40e b14e^ <A32o >x402e b22e
t22e^ <d4o <A42o >x110e b24e a22e^ t12e a12e t02e^ t14e a14e a02e^ x124e <X201e >a14e b04e <A14e
<d1e >x124e b44e c11e t34e a34e t44e c34e^ >a34e t04e^ a04e c04e t24e^ c02e^ a44e <X124e >a04e b23e
<d2o <A23o <X402o >a44e b03e b33e c44e t23e a24e t33e a33e a23e^ c33e^ <b13e >a33e t43e a43e t13e^
a13e^ x223e t03e a03e^ <a14o <x103o <a12o >x223e c24e c12o c14o <x201e <a11o >a43e c43e c03e c20e
<x402o^ <x434o >c20e c11o c43o^ <more <a41o <c22o c13e c41o^
"""

TURNED = """
a01e a01o a03e a04e a10e a12e a14e a20o a21e a23o a24e a24o a31o a32e a32o a33e a34e a34o a40e a40o
a41e a42e a43o a44o b01o b03e b03o b04o b10e b10o b12o b13e b13o b21o b22e b23e b23o b24e b24o b31e
b31o b34e b40o b42e b42o b43e b44o c01o c02o c03o c12o c13e c20e c20o c22o c32o d2o d3e d4o x124e
x201e x223e x241o x434o
"""
